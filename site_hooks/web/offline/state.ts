/** How this device stands, for everything that shows it. */
import { onDisk } from "../config.ts";
import { say } from "../words.ts";
import type { Report } from "./messages.ts";

interface State {
  report: Report;
  /** Takes the new version, when one is waiting. */
  update?: () => void;
  /** Asks the browser to install the book, where it has offered to. */
  install?: () => void;
  /** Under a host, opens the screen that carries games and the book away. */
  takeHome?: () => void;
  laptopGone?: boolean;
}

export const state: State = { report: { state: "saving", done: 0 } };
export const listeners = new Set<() => void>();

export function change(changes: Partial<State>): void {
  Object.assign(state, changes);
  const { dataset } = document.documentElement;
  if (dataset.offline !== state.report.state) dataset.offline = state.report.state;
  for (const draw of listeners) draw();
}

export function needsLaptop(): boolean {
  return state.report.state === "unavailable" && state.report.why === "laptop";
}

export function needsHttps(): boolean {
  return state.report.state === "unavailable" && state.report.why === "http";
}

export function summary(): string {
  const { report } = state;
  if (report.state === "saving") return say("offline.saving", { percent: Math.floor(report.done * 99) });
  return say(needsLaptop() ? "offline.needs_laptop" : `offline.${report.state}`);
}

/** An iPad calls itself a Mac, but no Mac has a touch screen. */
export function wantsHomeScreen(): boolean {
  const { userAgent, maxTouchPoints, standalone } = navigator as Navigator & { standalone?: boolean };
  const apple = /iPhone|iPad/.test(userAgent) || (userAgent.includes("Macintosh") && maxTouchPoints > 1);
  return apple && !standalone && !onDisk && state.report.state !== "unavailable";
}
