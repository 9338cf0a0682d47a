/**
 * Whatever covers the page, one thing at a time, is closed by the back button.
 *
 * A layer adds an entry to the history. However the layer is closed, the entry is taken off again, and the theme is not
 * told: it might answer by loading the page anew.
 */
import { goTo } from "../page.ts";
import { scrollUnlocked } from "../theme/index.ts";

/** A function that takes the layer off the screen. */
type Layer = () => void;

let top: Layer | undefined;
let entry: "none" | "pushed" | "leaving" = "none";
let left = Promise.resolve();
let onLeft = () => {};
let scrolledTo = 0;
/** Whether the layer is being closed by a link, which chooses the place for itself. */
let following = false;

// The page's head sets this handler first, which keeps its place ahead of the theme's listener.
onpopstate = (event) => {
  if (entry === "none") return;
  event.stopImmediatePropagation();
  if (entry === "pushed") replace(undefined);
  entry = "none";
  // Back at an address with a #heading, the browser jumps there once this event is over.
  if (location.hash && !following) requestAnimationFrame(() => scrollTo({ top: scrolledTo, behavior: "instant" }));
  onLeft();
  // A layer may have been raised while the last one's entry was on its way out.
  pushEntry();
};

function replace(layer: Layer | undefined): void {
  const dismiss = top;
  scrolledTo = scrollY;
  top = layer;
  dismiss?.();
}

function pushEntry(): void {
  if (!top || entry !== "none") return;
  history.pushState(history.state, "");
  entry = "pushed";
  left = new Promise((resolve) => onLeft = resolve);
}

export function raise(layer: Layer): void {
  replace(layer);
  pushEntry();
}

/** Settles once the history is as it was. */
export function lower(layer: Layer): Promise<void> {
  if (layer !== top) return Promise.resolve();
  replace(undefined);
  if (entry === "pushed") {
    entry = "leaving";
    history.back();
  }
  return left;
}

// A link is followed only when the layer's entry is gone, or going back would take two taps.
addEventListener("click", async (event) => {
  const link = (event.target as Element).closest<HTMLAnchorElement>("a[href]:not([download], [target])");
  if (!top || !link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  event.stopPropagation();
  const { href } = link;
  following = true;
  await lower(top);
  await scrollUnlocked();
  goTo(href);
  following = false;
}, { capture: true });
