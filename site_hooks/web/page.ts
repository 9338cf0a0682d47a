/** What the build told this page, and when the page changes. */
import type { Files } from "./worker/messages.ts";

export interface Config {
  id: string;
  title: string;
  /** The site's root, relative to the page. It ends with a slash. */
  root: string;
  /** Only the words that differ from English. */
  words: Record<string, string>;
  /** True under `rollbook serve`. */
  serving: boolean;
  /** True in a copy that runs from a folder. */
  packed: boolean;
  runtime: Files<{ path: string; size: number }>;
}

declare global {
  /** Material's stream of pages: it gives the present one at once, then each that instant navigation brings in. */
  var document$: { subscribe(next: () => void): unknown } | undefined;
}

/** Of the page that is showing now. */
export function readConfig(): Config {
  return JSON.parse(document.getElementById("rollbook-config")!.textContent!);
}

export const config = readConfig();

// Fixed now, because instant navigation changes the address under us.
const root = new URL(config.root, location.href);

/** Always inside the site, whatever `path` is: it may come from an imported game. */
export function siteUrl(path: string): URL {
  return new URL(`./${path}`, root);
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

/** A name for a database, cache or channel that no other book on this origin uses. */
export function storageName(what: string): string {
  return `rollbook:${config.id}:${what}`;
}
