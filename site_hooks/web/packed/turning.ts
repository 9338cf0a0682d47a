/** Turns the page in place, so that Python keeps running. From a folder, Material's instant navigation cannot. */
import { carrierOf, pageAt } from "./addresses.ts";
import { unload } from "./cargo.ts";
import { rehome, throughShell } from "./rehoming.ts";

const part = (name: string) => `[data-md-component=${name}]`;
const CHANGING = ["announce", "container", "header-topic", "skip", "tabs"].map(part);
const NEIGHBOURS = "link[rel=prev], link[rel=next]";
/** Milliseconds of stillness before the scroll is noted. Safari limits how often the history may be written. */
const SCROLL_RESTS = 200;

/** Material's streams. Its own parts and ours follow them. */
const material = globalThis as unknown as Record<"document$" | "location$", { next(value: unknown): void } | undefined>;

let showing: number;
let resting: ReturnType<typeof setTimeout> | undefined;

export function turnPagesFrom(first: number): void {
  showing = first;
  // Search and results make links as they go. This is in time for "Open in a new tab".
  for (const type of ["pointerdown", "click"]) addEventListener(type, redirect, { capture: true });
  addEventListener("click", follow);
  addEventListener("popstate", () => pageAt(location.href) !== showing && turn());
  addEventListener("scroll", () => {
    clearTimeout(resting);
    resting = setTimeout(noteScroll, SCROLL_RESTS);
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
  // Under another theme than Material, the browser loads the shell again.
  if (!link || elsewhere || event.defaultPrevented || !material.document$) return;
  noteScroll();
  material.location$!.next(new URL(link.href));
  if (pageAt(link.href) === pageAt(location.href)) {
    if (link.hash) return;
    scrollTo(0, 0);
  } else {
    history.pushState(null, "", link.href);
    turn();
  }
  event.preventDefault();
}

function noteScroll(): void {
  if (pageAt(location.href) === showing) history.replaceState({ y: scrollY }, "");
}

async function turn(): Promise<void> {
  const page = pageAt(location.href);
  const html = await unload(carrierOf(page)).catch(() => location.reload());
  if (!html || pageAt(location.href) !== page) return;
  show(rehome(html, page));
  showing = page;
  if (history.state || !location.hash) scrollTo(0, history.state?.y ?? 0);
  // Unlike scrolling to it, this also makes the heading the `:target`.
  else location.replace(location.href);
}

function show(next: Document): void {
  for (const selector of CHANGING) {
    const html = next.querySelector(selector)?.outerHTML;
    // In a fragment made this way, scripts run.
    if (html) document.querySelector(selector)?.replaceWith(document.createRange().createContextualFragment(html));
  }
  document.title = next.title;
  document.head.querySelectorAll(NEIGHBOURS).forEach((link) => link.remove());
  document.head.append(...next.head.querySelectorAll(NEIGHBOURS));
  material.document$!.next(document);
}
