/** On plain HTTP nothing can be saved. That is either `rollbook host` on a laptop, or a site that should use HTTPS. */
import { keep, recall } from "../components/index.ts";
import { siteUrl } from "../config.ts";
import { ready } from "../engine/index.ts";
import { change, state } from "./state.ts";

const CHECK_EVERY_MS = 10_000;

/** The home page with its games listed. `rollbook host` lets the browser keep this one page for good. */
export const gamesPage = siteUrl("./?games");

export async function startPlainHttp(): Promise<void> {
  // Remembered, since the laptop may have gone by the next visit.
  const isHost = () => recall("offline:host", false);
  const report = () => change({ report: { state: "unavailable", why: isHost() ? "laptop" : "http" } });
  if (isHost()) report();
  const response = await askServer(isHost() ? CHECK_EVERY_MS : undefined);
  if (response) keep("offline:host", response.headers.has("Rollbook-Host"));
  report();
  if (isHost()) watchLaptop();
}

function askServer(withinMs?: number): Promise<Response | undefined> {
  const signal = withinMs ? AbortSignal.timeout(withinMs) : null;
  return fetch(siteUrl("./"), { method: "HEAD", cache: "no-store", signal }).catch(() => undefined);
}

/** The open page is all that a phone has when the laptop goes. */
async function watchLaptop(): Promise<void> {
  addEventListener("click", holdLink, { capture: true });
  fetch(gamesPage, { cache: "reload", priority: "low" }).then((page) => page.blob()).catch(checkLaptop);
  // Not before, since a crowded network that is still bringing the engine would seem to be gone.
  await ready;
  setInterval(checkLaptop, CHECK_EVERY_MS);
  for (const event of ["online", "offline", "visibilitychange"]) addEventListener(event, checkLaptop);
}

async function checkLaptop(): Promise<void> {
  if (!document.hidden) change({ laptopGone: !(await askServer(CHECK_EVERY_MS))?.ok });
}

/** Following a link would trade this page for the browser's error page. */
async function holdLink(event: MouseEvent): Promise<void> {
  const link = (event.target as Element).closest<HTMLAnchorElement>("a[href]");
  if (!state.laptopGone || link?.origin !== location.origin || link.download) return;
  if (link.pathname === location.pathname && link.hash) return;
  event.preventDefault();
  event.stopPropagation();
  await checkLaptop();
  if (!state.laptopGone) link.click();
}
