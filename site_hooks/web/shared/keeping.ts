/**
 * Fetches the whole book and then the engine, for when the laptop has gone. Nobody waits for this, so it starts late,
 * takes one file at a time, and asks the host to send it slowly. The host lets the browser's cache keep each file.
 */
import { readLocal, writeLocal } from "../components/index.ts";
import { config, siteUrl } from "../config.ts";
import { startWithHeldFiles } from "../engine/index.ts";
import { heldFiles } from "../engine/loader.ts";
import { readPagesFrom } from "../theme/held-pages.ts";
import { current } from "./joining.ts";
import { gamesPage } from "./take-home.ts";

/** It starts once the screen has not been touched for a while, or at the latest after this long. */
const START_MS = { untouched: 4000, latest: 20_000 };
const RETRY_MS = 3000;

let fetching: { url: string; abort: AbortController } | undefined;

export async function keepBook(): Promise<void> {
  readPagesFrom(heldFiles);
  // The browser's cache would make a page wait for our slow request for it.
  addEventListener("click", ({ target }) => {
    if ((target as Element).closest<HTMLAnchorElement>("a[href]")?.href.split("#")[0] === fetching?.url) {
      fetching?.abort.abort();
    }
  }, { capture: true });
  const { pages, rest } = await pause().then(keepList);
  // What the cache holds of another edition still counts as fresh.
  const cache = readLocal("kept", "") === config.host ? "default" : "reload";
  for (const path of pages) await hold(path, cache);
  await fetchSlowly(gamesPage.href, cache);
  for (const { path } of Object.values(config.runtime)) await hold(path, "default");
  startWithHeldFiles();
  for (const path of rest) await fetchSlowly(siteUrl(path).href, cache);
  writeLocal("kept", config.host);
}

function pause(): Promise<void> {
  return new Promise((resolve) => {
    let timer = setTimeout(resolve, START_MS.untouched);
    setTimeout(resolve, START_MS.latest);
    addEventListener("pointerdown", () => {
      clearTimeout(timer);
      timer = setTimeout(resolve, START_MS.untouched);
    });
  });
}

async function keepList(): Promise<{ pages: string[]; rest: string[] }> {
  const list = await fetchSlowly(siteUrl(`rollbook/keep.json?${config.host}`).href, "default");
  return list ? JSON.parse(await list.text()) : { pages: [], rest: [] };
}

/** In memory too, since a private window or a full phone may cache nothing. */
async function hold(path: string, cache: RequestCache): Promise<void> {
  const { href } = siteUrl(path);
  const file = await fetchSlowly(href, cache);
  if (file) heldFiles.set(href, URL.createObjectURL(file));
}

/** It tries until the laptop answers. Undefined for a file that the book no longer has. */
async function fetchSlowly(url: string, cache: RequestCache): Promise<Blob | undefined> {
  while (true) {
    fetching = { url, abort: new AbortController() };
    // The GM may have to carry on alone.
    const headers = { "Rollbook-Keep": current.table?.view?.gm ? "first" : "later" };
    try {
      const response = await fetch(url, { cache, headers, priority: "low", signal: fetching.abort.signal });
      return response.ok ? await response.blob() : undefined;
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
