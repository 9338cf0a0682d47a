/** This device's settings, and the milder wording that one of them asks for. */
import { config } from "../config.ts";
import { readLocal, writeLocal } from "./local-storage.ts";

export const settings = readLocal("settings", { mild: false, buzz: true });

export function changeSetting(name: keyof typeof settings, on: boolean): void {
  settings[name] = on;
  writeLocal("settings", settings);
  document.dispatchEvent(new Event("rollbook:settings"));
}

const swaps = new Map(Object.entries(config.mild));

export const hasMildWording = swaps.size > 0;

// Longest first, so that a phrase wins over a word inside it.
const phrases = [...swaps.keys()].sort((a, b) => b.length - a.length)
  .map((phrase) => phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));

/** `text` with the book's milder words, if this device asked for them. */
export function mild(text: string): string {
  if (!settings.mild || !hasMildWording) return text;
  return text.replace(new RegExp(`(?<![\\p{L}\\p{N}])(?:${phrases.join("|")})(?![\\p{L}\\p{N}])`, "giu"), (found) => {
    const milder = swaps.get(found.toLowerCase()) ?? found;
    return found[0] === found[0].toLowerCase() ? milder : milder.charAt(0).toUpperCase() + milder.slice(1);
  });
}
