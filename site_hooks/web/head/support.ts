/** Tells a browser that is too old so. This is in the head's script, since such a browser may not parse page.js. */
import { config } from "../config.ts";

/** Safari got the first in 16.4, and Chrome and Firefox the last just before 112 and 114. Lockdown Mode lacks the second. */
export function isSupported(): boolean {
  return "DecompressionStream" in window && "WebAssembly" in window &&
    CSS.supports("color", "color-mix(in srgb, red, red)");
}

export function showUnsupported(): void {
  Object.assign(document.documentElement.dataset, { engine: "failed", offline: "unavailable" });
  addEventListener("DOMContentLoaded", () => {
    const notice = Object.assign(document.createElement("p"), { textContent: config.unsupported });
    notice.className = "rb-ui rb-unsupported";
    notice.setAttribute("role", "alert");
    document.body.prepend(notice);
  });
}
