/** The one way to the runtime's files. A copy that runs from a folder cannot fetch them, and brings its own. */
import { unload } from "./packed/cargo.ts";
import { config, siteUrl } from "./page.ts";

/** Gives an address that a worker can fetch or import, for a path from the site's root. */
export function locate(path: string): Promise<string> {
  const url = siteUrl(path).href;
  return config.packed ? unload(`${url}.js`) : Promise.resolve(url);
}
