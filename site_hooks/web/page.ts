/** When the page is there, and when another takes its place. */
import { isContentParsed, onPageChange, pageContainer } from "./theme/navigation.ts";

/** Settles once the page's content is there. */
export const parsed = new Promise<void>((resolve) => {
  const observer = new MutationObserver(check);
  function check() {
    if (!isContentParsed()) return;
    observer.disconnect();
    resolve();
  }
  observer.observe(document, { childList: true, subtree: true });
  document.addEventListener("DOMContentLoaded", check);
  check();
});

/** Call `mount` for this page, and again for each page that replaces it. */
export function onPage(mount: () => void): void {
  let mounted = pageContainer();
  mount();
  onPageChange(() => {
    if (pageContainer() === mounted) return;
    mounted = pageContainer();
    mount();
  });
}

/** By a link, so that the theme changes the page in place. */
export function goTo(href: string): void {
  const link = Object.assign(document.createElement("a"), { href });
  document.body.appendChild(link).click();
  link.remove();
}
