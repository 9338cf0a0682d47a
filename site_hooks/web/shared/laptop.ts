/** Watches whether the laptop is still there, and still serves the book that this page came from. */
import { readLocal, tell } from "../components/index.ts";
import { config, readConfig, siteUrl } from "../config.ts";
import { heldFiles } from "../engine/loader.ts";
import { change, state } from "../offline/state.ts";
import { onPage } from "../page.ts";
import { say } from "../words.ts";
import { redraw } from "./joining.ts";

const CHECK_EVERY_MS = 10_000;
/** A page that is left this soon after a tap on a link is left by that link. */
const LINK_MS = 1000;

export async function watchLaptop(): Promise<void> {
  addEventListener("click", holdLink, { capture: true });
  setInterval(checkLaptop, CHECK_EVERY_MS);
  for (const event of ["online", "offline", "visibilitychange"]) addEventListener(event, checkLaptop);
  // A service worker, where there is one, has its own way of updating.
  if (navigator.serviceWorker?.controller) return;
  warnBeforeReload();
  // A page may have come from the browser's cache. A reload asks the laptop.
  onPage(() => readConfig().host === config.host || location.reload());
  const response = await checkLaptop();
  const reloaded = (performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming)?.type === "reload";
  if (response && response.headers.get("Rollbook-Host") !== config.host && !reloaded) location.reload();
}

function isGone(): boolean {
  return state.laptopGone || document.documentElement.dataset.table === "reconnecting";
}

/** A reload always asks the laptop, and no page can stop it. So the browser is told to ask first, except after a link. */
function warnBeforeReload(): void {
  let followed = -Infinity;
  addEventListener("click", ({ target, timeStamp }) => {
    if ((target as Element).closest("a[href]")) followed = timeStamp;
  }, { capture: true });
  addEventListener("beforeunload", (event) => {
    if (isGone() && event.timeStamp - followed > LINK_MS) event.preventDefault();
  });
  // No pulling down to reload.
  document.documentElement.style.overscrollBehaviorY = "contain";
}

async function checkLaptop(): Promise<Response | undefined> {
  if (document.hidden) return;
  const request = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(CHECK_EVERY_MS) } as const;
  const response = await fetch(siteUrl("./"), request).catch(() => undefined);
  change({ laptopGone: !response });
  redraw();
  return response;
}

/** Following a link to a page that has not been kept would trade this one for the browser's error page. */
async function holdLink(event: MouseEvent): Promise<void> {
  const link = (event.target as Element).closest<HTMLAnchorElement>("a[href]");
  if (!isGone() || link?.origin !== location.origin || link.download || link.dataset.checked) return;
  const kept = heldFiles.has(link.origin + link.pathname) || readLocal("kept", "") === config.host;
  if (kept || (link.pathname === location.pathname && link.hash)) return;
  event.preventDefault();
  event.stopPropagation();
  if (!await checkLaptop()) return tell(say("home.page_not_kept"));
  link.dataset.checked = "yes";
  link.click();
  delete link.dataset.checked;
}
