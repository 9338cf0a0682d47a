/** Keeping play under the thumb: the next question in view, the focus on it, the screen awake, and no tap taken twice. */
import { DOUBLE_TAP_MS } from "../components/touch.ts";
import { headerBottom } from "../theme/index.ts";
import type { Walkthrough } from "./walkthrough.ts";

/**
 * The next question's buttons appear where the last one's were, so for a moment after a tap they take no pointer.
 * Undo, steppers and dice pads are meant to be tapped in runs, and are left alone.
 */
export function guardAgainstDoubleTaps(element: HTMLElement): void {
  element.addEventListener("click", (event) => {
    const tapped = (event.target as Element).closest("button");
    if (!tapped || tapped.matches(".rb-tools > :first-child, .rb-stepper *, .rb-party *, [aria-pressed]")) return;
    const onPad = tapped.closest(".rb-pad");
    const until = performance.now() + DOUBLE_TAP_MS;
    // Not before anything has moved: holding restyles every button, in a frame that the answer would wait behind.
    const redrawn = new MutationObserver(() => {
      redrawn.disconnect();
      if (!onPad || element.ariaBusy === "true") holdTaps(element, until - performance.now());
    });
    redrawn.observe(element, { subtree: true, childList: true, characterData: true });
    setTimeout(() => redrawn.disconnect(), DOUBLE_TAP_MS);
  }, { capture: true });
}

const releases = new WeakMap<Element, ReturnType<typeof setTimeout>>();

/** For the length of a double tap, the buttons in `element` take no pointer. */
export function holdTaps(element: Element, ms = DOUBLE_TAP_MS): void {
  element.toggleAttribute("data-settling", true);
  // An earlier hold must not end this one.
  clearTimeout(releases.get(element));
  releases.set(element, setTimeout(() => element.removeAttribute("data-settling"), ms));
}

/** Scrolls no further than it takes to show what has just happened and what is asked now, and keeps the focus there. */
export function bringIntoView({ element, framed, offered }: Walkthrough): void {
  const asking = element.querySelector("[data-prompt]");
  // Under a table of trackers, only a question is worth moving the steppers for.
  if (document.querySelector("dialog[open]") || !(offered || asking)) return;
  // After the browser's own layout, which this would otherwise force in the middle of a tap.
  requestAnimationFrame(() => {
    if (framed) element.querySelector(".rb-story > div")?.scrollTo(0, 0);
    // Under a table's result it has a short box of its own, which scrolls.
    if (element.closest(".rb-applied")) asking?.scrollIntoView({ block: "nearest" });
    const top = headerBottom();
    const bars = [...document.querySelectorAll(".rb-foot, [data-framed] .rb-tools")].filter((bar) => bar.clientHeight);
    const bottom = Math.min(innerHeight, ...bars.map((bar) => bar.getBoundingClientRect().top)) - (framed ? 0 : 16);
    const box = element.getBoundingClientRect();
    const stage = element.querySelector(".rb-stage")?.getBoundingClientRect() ?? box;
    // A question too long for the screen starts at its top, and is left alone while it is being answered.
    if (stage.height > bottom - top) {
      if (!asking?.querySelector("[aria-pressed=true]")) scrollBy(0, stage.top - top - 80);
    } else if (box.bottom > bottom + 1 || box.top < top - 1) {
      scrollBy(0, Math.max(box.bottom - bottom, Math.min(0, box.top - top)));
    }
    if (!element.contains(document.activeElement)) {
      element.querySelector<HTMLElement>("[data-focus]")?.focus({ preventScroll: true });
    }
  });
}

let awake: Promise<WakeLockSentinel | void> | undefined;

/** The lock ends by itself when the page is hidden, and is taken again at the next tap. */
export function stayAwake(): void {
  awake ??= navigator.wakeLock?.request("screen").then((lock) => {
    lock.onrelease = () => awake = undefined;
    return lock;
  }, () => awake = undefined);
}

export function letSleep(): void {
  awake?.then((lock) => lock?.release());
}
