/** Has the service worker save the site, and keeps track of how far it is and whether a new version is waiting. */
import { ready } from "../engine/index.ts";
import { config, siteUrl } from "../config.ts";
import { onPage } from "../page.ts";
import { type Command, offlineName, type Report } from "./messages.ts";
import { change, state } from "./state.ts";

const FIRST_RETRY_MS = 4000;
const UPDATE_EVERY_MS = 10 * 60_000;
const CUT: Report = { state: "unavailable", why: "cut" };
const REFUSED: Report = { state: "unavailable", why: "browser" };

const root = siteUrl("./").href;
const script = `${root}service-worker.js`;

let registration: ServiceWorkerRegistration | undefined;
let updating = false;
let checked = 0;
let failures = 0;
let retry: ReturnType<typeof setTimeout> | undefined;

export function keepSaved(): void {
  // The browser may have no service workers, or forbid them.
  watch().catch(() => change({ report: REFUSED }));
}

async function watch(): Promise<void> {
  const workers = navigator.serviceWorker;
  // Another book's worker, higher up the same origin, may have served this page.
  const isOurs = () => workers.controller?.scriptURL === script;
  let served = isOurs();
  workers.oncontrollerchange = () => {
    if (updating) return location.reload();
    // Another tab took the update. This one goes on as it is until its player chooses.
    if (served) change({ update });
    served = isOurs();
  };
  new BroadcastChannel(offlineName(config.id, root)).onmessage = ({ data }) => handleReport(data);
  new MutationObserver(onEngineChange).observe(document.documentElement, { attributeFilter: ["data-engine"] });

  const found = await workers.getRegistration(root);
  if (found?.scope === root) {
    follow(found);
    send(found.active, "count");
    if (served) send(found.active, "clean up");
  }
  // The engine has the link to itself first, and what it has fetched is then not fetched again.
  await ready;
  onPage(() => check(UPDATE_EVERY_MS));
  addEventListener("online", () => check());
  document.addEventListener("visibilitychange", () => document.hidden || check());
}

function send(worker: ServiceWorker | null | undefined, what: Command): void {
  worker?.postMessage(what);
}

function handleReport(report: Report): void {
  change({ report });
  clearTimeout(retry);
  if (report.state === "unavailable") {
    retry = setTimeout(() => ready.then(() => check()), FIRST_RETRY_MS * 2 ** failures++);
  }
}

/** Saving waits for the engine, so it has stopped if that has. */
function onEngineChange(): void {
  const failed = document.documentElement.dataset.engine === "failed";
  if (failed && state.report.state === "saving") change({ report: CUT });
}

/** Fill any gap in this version, and look for a newer one. */
async function check(unlessWithinMs = 0): Promise<void> {
  send(registration?.active, "save");
  if (Date.now() - checked < unlessWithinMs) return;
  checked = Date.now();
  try {
    if (registration?.active) await registration.update();
    else follow(await navigator.serviceWorker.register(script, { updateViaCache: "none" }));
  } catch (error) {
    checked = 0;
    if (!registration?.active) handleReport(error instanceof TypeError ? CUT : REFUSED);
  }
}

function follow(found: ServiceWorkerRegistration): void {
  registration = found;
  found.onupdatefound = () => follow(found);
  if (found.waiting && found.active) change({ update });
  const arriving = found.installing ?? found.waiting;
  if (!arriving) return;
  arriving.onstatechange = () => {
    if (arriving.state === "installed") follow(found);
    if (arriving.state === "activated") send(arriving, "save");
    if (arriving.state !== "redundant") return;
    checked = 0;
    // A browser stops a worker that has taken some minutes, and then the worker cannot say so itself.
    if (!found.active && state.report.state === "saving") handleReport(CUT);
  };
}

function update(): void {
  updating = true;
  if (registration?.waiting) send(registration.waiting, "take over");
  else location.reload();
}
