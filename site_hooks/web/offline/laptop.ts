/** On plain HTTP nothing can be saved, and the open page is all that a phone has when the laptop goes. */
import { ready } from "../engine/index.ts";
import { siteUrl } from "../config.ts";
import { change, state } from "./state.ts";

const LOOK_EVERY_MS = 10_000;

/** The home page with its games listed. `rollbook host` lets the browser keep this one page for good. */
export const gamesPage = siteUrl("./?games");

export async function watchLaptop(): Promise<void> {
  addEventListener("click", holdLink, { capture: true });
  fetch(gamesPage, { cache: "reload", priority: "low" }).then((page) => page.blob()).catch(look);
  // Not before, since a crowded network that is still bringing the engine would seem to be gone.
  await ready;
  setInterval(look, LOOK_EVERY_MS);
  for (const event of ["online", "offline", "visibilitychange"]) addEventListener(event, look);
}

async function look(): Promise<void> {
  if (document.hidden) return;
  const asked = fetch(siteUrl("./"), { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(LOOK_EVERY_MS) });
  change({ laptopGone: await asked.then(({ ok }) => !ok, () => true) });
}

/** Following a link would trade this page for the browser's error page. */
async function holdLink(event: MouseEvent): Promise<void> {
  const link = (event.target as Element).closest<HTMLAnchorElement>("a[href]");
  if (!state.laptopGone || link?.origin !== location.origin || link.download) return;
  if (link.pathname === location.pathname && link.hash) return;
  event.preventDefault();
  event.stopPropagation();
  await look();
  if (!state.laptopGone) link.click();
}
