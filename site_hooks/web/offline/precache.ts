/**
 * One version of the site: every file, by its hash.
 *
 * All versions of a book share a cache, in which a file's key names its content. So a new version fetches only what has
 * changed, never touches what the old one serves, and resumes where it was cut off.
 */
import { offlineName } from "./messages.ts";

interface File {
  hash: string;
  size: number;
  /** Its path names its content already. */
  versioned?: true;
}

/** The build writes this above the script. */
declare const PRECACHE: { id: string; files: Record<string, File> };

const AT_ONCE = 4;

export class MismatchError extends Error {}

export const root = new URL(".", location.href).href;
export const book = PRECACHE.id;
export const name = offlineName(book, root);
const OBSOLETE = `${root}rollbook/obsolete`;
const files = new Map(Object.entries(PRECACHE.files));

export function has(path: string): boolean {
  return files.has(path);
}

function urlOf(path: string): string {
  return root + path.replace(/(^|\/)index\.html$/, "$1").split("/").map(encodeURIComponent).join("/");
}

function keyOf(path: string): string {
  const file = files.get(path);
  return !file || file.versioned ? urlOf(path) : `${urlOf(path)}?${file.hash}`;
}

/** It also finds an older version's versioned files, which a tab that is still open may need. */
export function saved(path: string): Promise<Response | undefined> {
  return caches.match(keyOf(path), { cacheName: name, ignoreVary: true });
}

export async function missing(): Promise<string[]> {
  const keys = new Set((await (await caches.open(name)).keys()).map((request) => request.url));
  return [...files.keys()].filter((path) => !keys.has(keyOf(path)));
}

/** Fetch what is missing. It resolves only when the version is whole. */
export async function save(onProgress: (done: number) => void): Promise<void> {
  const cache = await caches.open(name);
  const wanted = await missing();
  const total = wanted.reduce((sum, path) => sum + weight(path), 0);
  let done = 0;
  if (wanted.length) onProgress(0);
  const halt = new AbortController();
  const drain = async (queue: string[]) => {
    for (let path; (path = queue.pop());) {
      await cache.put(keyOf(path), await download(path, halt.signal));
      halt.signal.throwIfAborted();
      onProgress((done += weight(path)) / total);
    }
  };
  try {
    // Scripts first, so that no page is ever saved without them.
    for (const versioned of [true, undefined]) {
      const queue = wanted.filter((path) => files.get(path)!.versioned === versioned);
      await Promise.all(Array.from({ length: AT_ONCE }, () => drain(queue)));
    }
  } finally {
    halt.abort();
  }
  if (wanted.length && (await missing()).length) throw new Error("the cache was cleared meanwhile");
}

/** Versioned files count for little: as a rule the page has fetched them already. */
function weight(path: string): number {
  const { size, versioned } = files.get(path)!;
  return versioned ? 1 : size + 1;
}

/** The browser's own copy is tried first, however old, since the hash says whether it will do. */
async function download(path: string, signal: AbortSignal): Promise<Response> {
  for (const cache of ["force-cache", "reload"] as const) {
    const response = await fetch(urlOf(path), { cache, signal, priority: "low" });
    const body = await response.clone().arrayBuffer();
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
    const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
    if (!hash.startsWith(files.get(path)!.hash)) continue;
    // Chrome keeps a script's compiled code only with the very response that brought it.
    if (path.endsWith(".js") && !response.redirected && !response.headers.get("vary")?.includes("*")) return response;
    // A new response, since a browser refuses to show a page that came by a redirect.
    return new Response(body, { headers: typeOf(response) });
  }
  throw new MismatchError(path);
}

function typeOf(response: Response): [string, string][] {
  return [...response.headers].filter(([header]) => header === "content-type");
}

/** Listed as this version takes over, since files that come later may be a newer version's, half fetched. */
export async function listObsolete(): Promise<void> {
  const cache = await caches.open(name);
  const ours = new Set([...files.keys()].map(keyOf));
  const obsolete = (await cache.keys()).map(({ url }) => url).filter((url) => !ours.has(url));
  if (obsolete.length) await cache.put(OBSOLETE, new Response(JSON.stringify(obsolete)));
}

export async function dropObsolete(): Promise<void> {
  const cache = await caches.open(name);
  const obsolete: string[] = await (await cache.match(OBSOLETE))?.json() ?? [];
  await Promise.all([...obsolete, OBSOLETE].map((url) => cache.delete(url, { ignoreVary: true })));
}
