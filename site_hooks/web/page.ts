/** When the page is there, and when another takes its place. */

declare global {
  /** Material's stream of pages: it gives the present one at once, then each that instant navigation brings in. */
  var document$: { subscribe(next: () => void): unknown } | undefined;
}

/** Settles once the page's content is there. Material's script comes after it, and rolling need not wait for that. */
export const parsed = new Promise<void>((resolve) => {
  const watcher = new MutationObserver(check);
  function check() {
    if (document.readyState === "loading" && !document.getElementById("__config")) return;
    watcher.disconnect();
    resolve();
  }
  watcher.observe(document, { childList: true, subtree: true });
  document.addEventListener("DOMContentLoaded", check);
  check();
});

/** Call `mount` for this page, and again for each page that replaces it. */
export function onPage(mount: () => void): void {
  let mounted: Element | null | undefined;
  const mountOnce = () => {
    const content = document.querySelector("[data-md-component=container]");
    if (content === mounted) return;
    mounted = content;
    mount();
  };
  mountOnce();
  const follow = () => globalThis.document$?.subscribe(mountOnce);
  if (!follow()) document.addEventListener("DOMContentLoaded", follow);
}
