/**
 * Whatever covers the page, one thing at a time, is closed by the back button.
 *
 * A layer adds an entry to the history. However the layer is closed, the entry is taken off again, and Material is not
 * told: it would answer by loading the page anew.
 */

/** A function that takes the layer off the screen. */
type Layer = () => void;

let top: Layer | undefined;
let entry: "none" | "pushed" | "leaving" = "none";
let left = Promise.resolve();
let onLeft = () => {};

// The page's head sets this handler first, which keeps its place ahead of Material's listener.
onpopstate = (event) => {
  if (entry === "none") return;
  event.stopImmediatePropagation();
  if (entry === "pushed") replace(undefined);
  entry = "none";
  onLeft();
  // A layer may have been raised while the last one's entry was on its way out.
  pushEntry();
};

function replace(layer: Layer | undefined): void {
  const dismiss = top;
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
  const twin = Object.assign(document.createElement("a"), { href: link.href });
  await lower(top);
  // Material holds the page still for a moment after its search closes. A jump to a heading would be lost.
  while (document.body.hasAttribute("data-md-scrolllock")) await new Promise(requestAnimationFrame);
  document.body.appendChild(twin).click();
  twin.remove();
}, { capture: true });
