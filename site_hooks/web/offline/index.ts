import { config, onDisk } from "../config.ts";
import type { Report } from "./messages.ts";
import { startNotices } from "./notices.ts";
import { keepSaved } from "./saving.ts";
import { change, state } from "./state.ts";

export function start(): void {
  change({ report: firstReport() });
  startNotices();
  if (state.report.state === "saving") keepSaved();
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
  if (onDisk) return { state: "unavailable", why: "disk" };
  if (config.serving) return { state: "unavailable", why: "preview" };
  if (!isSecureContext) return { state: "unavailable", why: config.host ? "laptop" : "http" };
  return { state: "saving", done: 0 };
}
