import { settings } from "./settings.ts";

export const DOUBLE_TAP_MS = 350;
const tapped = new WeakMap<EventTarget, number>();

/** Whether this tap is the second half of a double tap on `control`, and so should do nothing. */
export function isDoubleTap(event: Event, control: EventTarget = event.currentTarget!): boolean {
  if (event.timeStamp - (tapped.get(control) ?? -Infinity) < DOUBLE_TAP_MS) return true;
  tapped.set(control, event.timeStamp);
  return false;
}

/** The feel of dice landing, on phones that can vibrate. */
export function buzz(): void {
  if (settings.buzz && "vibrate" in navigator) navigator.vibrate([8, 40, 12]);
}
