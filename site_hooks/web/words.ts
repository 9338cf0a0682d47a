/** The interface's words. A book's translation or overrides lie on top of the English. */
import engine from "../words/en/engine.json" with { type: "json" };
import offline from "../words/en/offline.json" with { type: "json" };
import play from "../words/en/play.json" with { type: "json" };
import tables from "../words/en/tables.json" with { type: "json" };
import { config } from "./page.ts";

const english = { ...engine, ...tables, ...play, ...offline };

export type Word = keyof typeof english;

export function say(key: Word, values: Record<string, string | number> = {}): string {
  return (config.words[key] ?? english[key]).replace(/\{(\w+)\}/g, (hole, name) => String(values[name] ?? hole));
}
