/** The interface's words. A book's translation or overrides lie on top of the English. */
import game from "../enhancing/words/en/game.json" with { type: "json" };
import offline from "../enhancing/words/en/offline.json" with { type: "json" };
import play from "../enhancing/words/en/play.json" with { type: "json" };
import procedures from "../enhancing/words/en/procedures.json" with { type: "json" };
import shared from "../enhancing/words/en/shared.json" with { type: "json" };
import site from "../enhancing/words/en/site.json" with { type: "json" };
import tables from "../enhancing/words/en/tables.json" with { type: "json" };
import { config } from "./config.ts";

const english = { ...game, ...offline, ...play, ...procedures, ...shared, ...site, ...tables };

export type Word = keyof typeof english;

export function say(key: Word, values: Record<string, string | number> = {}): string {
  return (config.words[key] ?? english[key]).replace(/\{(\w+)\}/g, (hole, name) => String(values[name] ?? hole));
}
