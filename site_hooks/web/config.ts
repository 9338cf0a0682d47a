/** What the build told this page. */
import type { Files } from "./worker/messages.ts";

export interface Config {
  id: string;
  title: string;
  /** Tells this book from another of the same id, by its text. */
  fingerprint: string;
  /** The site's root, relative to the page. It ends with a slash. */
  root: string;
  /** The address that the sitemap's entries start with. */
  home: string;
  /** Each phrase that the book marks with `data-mild`, in lower case, and what may stand in its place. */
  mild: Record<string, string>;
  /** Only the words that differ from English. */
  words: Record<string, string>;
  /** True under `rollbook serve`. */
  serving: boolean;
  /** Under `rollbook host`, the edition of the site that it serves. */
  host?: string;
  /** True in a copy that runs from a folder. */
  packed: boolean;
  /** What to tell a browser that is too old. */
  unsupported: string;
  runtime: Files<{ path: string; size: number }>;
}

/** Of the page that is showing now. */
export function readConfig(): Config {
  return JSON.parse(document.getElementById("rollbook-config")!.textContent!);
}

export const config = readConfig();

/** True for a packed book, and for any other site whose files are opened with no server. */
export const onDisk = location.protocol === "file:";

// Fixed now, because instant navigation changes the address under us.
const root = new URL(config.root, location.href);

/** Always inside the site, whatever `path` is: it may come from an imported game. */
export function siteUrl(path: string): URL {
  return new URL(`./${path}`, root);
}
