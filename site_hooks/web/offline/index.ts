import { config } from "../config.ts";
import { openDetails } from "./details.ts";
import { gamesPage, watchLaptop } from "./laptop.ts";
import type { Report } from "./messages.ts";
import { startNotices } from "./notices.ts";
import { keepSaved } from "./saving.ts";
import { change, needsLaptop, state } from "./state.ts";

export function start(): void {
  change({ report: firstReport() });
  startNotices();
  if (needsLaptop()) watchLaptop();
  if (state.report.state === "saving") keepSaved();
  if (location.href === gamesPage.href) openDetails();
  addEventListener("beforeinstallprompt", (offer) => {
    const install = () => {
      (offer as Event & { prompt(): void }).prompt();
      change({ install: undefined });
    };
    change({ install });
  });
}

function firstReport(): Report {
  if (config.packed) return { state: "saved" };
  if (config.serving) return { state: "unavailable", why: "preview" };
  return isSecureContext ? { state: "saving", done: 0 } : { state: "unavailable", why: "laptop" };
}
