/** What the page and the service worker say to each other. */

/** `count` fetches nothing. `save` fetches what is missing. `clean up` comes from a page that the worker itself served. */
export type Command = "count" | "save" | "clean up" | "take over";

export type Report =
  | { state: "saving"; done: number }
  | { state: "saved" }
  | { state: "unavailable"; why: "cut" | "full" | "mismatch" | "browser" | "preview" | "laptop" | "http" | "disk" };

/** Names both the cache and the channel for reports. A book may be at two paths, and two books at one path in turn. */
export function offlineName(book: string, root: string): string {
  return `rollbook:${book}:offline:${root}`;
}
