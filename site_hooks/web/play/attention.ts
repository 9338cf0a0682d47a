/** Keeping play under the thumb: the next question in view, the focus on it, the screen awake, and no tap taken twice. */
import { DOUBLE_TAP_MS } from "../components/touch.ts";

/**
 * The next question's buttons appear where the last one's were, so for a moment after a tap they take no pointer.
 * Undo, steppers and dice pads are meant to be tapped in runs, and are left alone.
 */
export function guardAgainstDoubleTaps(element: HTMLElement): void {
  let settling: ReturnType<typeof setTimeout>;
  element.addEventListener("click", (event) => {
    const tapped = (event.target as Element).closest("button");
    if (!tapped || tapped.matches(".rb-tools > :first-child, .rb-stepper *, .rb-party *")) return;
    if (tapped.closest(".rb-pad") && element.ariaBusy !== "true") return;
    element.toggleAttribute("data-settling", true);
    clearTimeout(settling);
    settling = setTimeout(() => element.removeAttribute("data-settling"), DOUBLE_TAP_MS);
  });
}

/** Scrolls no further than it takes to show what has just happened and what is asked now. */
export function bringIntoView(element: HTMLElement): void {
  const stage = element.querySelector(".rb-stage");
  if (!stage || document.querySelector("dialog[open]")) return;
  const box = (selector: string, within: ParentNode = element) =>
    within.querySelector(selector)?.getBoundingClientRect();
  const covered = (selector: string) => {
    const bar = element.querySelector(selector);
    return bar && getComputedStyle(bar).position === "sticky" ? bar.clientHeight : 0;
  };
  const top = (box(".md-header", document)?.bottom ?? 0) + covered(".rb-party");
  const bottom = (box(".rb-foot", document)?.top ?? innerHeight) - covered(".rb-tools");
  const whole = stage.getBoundingClientRect();
  const prompt = box("[data-prompt]");
  if (prompt) {
    // A question comes down to the thumb. One too long for the screen starts at its top, and is left alone after that.
    const fits = prompt.height < bottom - top;
    if (fits) scrollBy(0, whole.bottom - bottom);
    else if (!element.querySelector(".rb-basket") || !element.querySelector("[data-prompt] [aria-pressed=true]")) {
      scrollBy(0, prompt.top - top - 120);
    }
  } else if (whole.top < top || whole.bottom > bottom) {
    scrollBy(0, Math.max(whole.top - top, whole.bottom - bottom));
  }
  if (!element.contains(document.activeElement)) {
    element.querySelector<HTMLElement>("[data-focus]")?.focus({ preventScroll: true });
  }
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
