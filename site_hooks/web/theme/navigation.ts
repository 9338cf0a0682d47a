/** Material's instant navigation, which changes the page in place. Under other themes each page is a full load. */

interface Stream {
  subscribe(next: () => void): unknown;
  next(value: unknown): void;
}

/** `document$` gives the present page at once, then each one that is brought in. */
export const material = globalThis as { document$?: Stream; location$?: Stream };

/** Material's settings follow the content and come before its script, which rolling need not wait for. */
export function isContentParsed(): boolean {
  return document.readyState !== "loading" || document.getElementById("__config") !== null;
}

/** The element that is replaced when the page changes in place. */
export function pageContainer(): Element | null {
  return document.querySelector("[data-md-component=container]");
}

export function onPageChange(listener: () => void): void {
  const subscribe = () => material.document$?.subscribe(listener);
  if (!subscribe()) document.addEventListener("DOMContentLoaded", subscribe);
}
