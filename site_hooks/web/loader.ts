/** The one way to the runtime's files. A copy that runs from a folder cannot fetch them, and brings its own. */
import { siteUrl } from "./page.ts";

/** Gives an address that a worker can fetch or import, for a path from the site's root. */
export type Loader = (path: string) => Promise<string>;

let loader: Loader = (path) => Promise.resolve(siteUrl(path).href);

/** Call it before the engine starts: in a part's `start()` at the latest. */
export function replaceLoader(replacement: Loader): void {
  loader = replacement;
}

export const locate: Loader = (path) => loader(path);
