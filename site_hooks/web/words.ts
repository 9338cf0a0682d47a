/** The interface's words. A book's translation or overrides lie on top of the English. */
import english from "../enhancing/words/en.json" with { type: "json" };
import { config } from "./config.ts";

export type Word = keyof typeof english;

export function say(key: Word, values: Record<string, string | number> = {}): string {
  return (config.words[key] ?? english[key]).replace(/\{(\w+)\}/g, (hole, name) => String(values[name] ?? hole));
}
