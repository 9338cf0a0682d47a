/** Changes the page in place where the theme allows it, so that Python keeps running. */
import { announceAddress, canChangeInPlace, changeInPlace } from "../theme/packed.ts";
import { pageAt, wrapperOf } from "./addresses.ts";
import { relocate, throughShell } from "./relocation.ts";
import { loadWrapped } from "./wrapped.ts";

/** Milliseconds of stillness before the scroll is noted. Safari limits how often the history may be written. */
const SCROLL_DEBOUNCE = 200;

let showing: number;
let scrollTimer: ReturnType<typeof setTimeout> | undefined;

export function startNavigation(first: number): void {
  showing = first;
  // Search and results make links as they go. This is in time for "Open in a new tab".
  for (const type of ["pointerdown", "click"]) addEventListener(type, redirect, { capture: true });
  addEventListener("click", follow);
  addEventListener("popstate", () => pageAt(location.href) !== showing && canChangeInPlace() && showPage());
  addEventListener("scroll", () => {
    clearTimeout(scrollTimer);
    scrollTimer = setTimeout(saveScroll, SCROLL_DEBOUNCE);
  });
}

function linkOf(event: Event): HTMLAnchorElement | undefined {
  const link = (event.target as Element).closest("a[href]:not([download])");
  return link instanceof HTMLAnchorElement && link.protocol === "file:" && pageAt(link.href) >= 0 ? link : undefined;
}

function redirect(event: Event): void {
  const link = linkOf(event);
  if (link && link.href !== throughShell(link.href)) link.href = throughShell(link.href);
}

function follow(event: MouseEvent): void {
  const link = linkOf(event);
  const elsewhere = link?.target || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || elsewhere || event.defaultPrevented || !canChangeInPlace()) return;
  saveScroll();
  announceAddress(new URL(link.href));
  if (pageAt(link.href) === pageAt(location.href)) {
    if (link.hash) return;
    scrollTo(0, 0);
  } else {
    history.pushState(null, "", link.href);
    showPage();
  }
  event.preventDefault();
}

function saveScroll(): void {
  if (pageAt(location.href) === showing) history.replaceState({ y: scrollY }, "");
}

async function showPage(): Promise<void> {
  const page = pageAt(location.href);
  const html = await loadWrapped(wrapperOf(page)).catch(() => location.reload());
  if (!html || pageAt(location.href) !== page) return;
  changeInPlace(relocate(html, page));
  showing = page;
  if (history.state || !location.hash) scrollTo(0, history.state?.y ?? 0);
  // Unlike scrolling to it, this also makes the heading the `:target`.
  else location.replace(location.href);
}
