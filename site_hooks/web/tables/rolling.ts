/** All that tables and the tray ask of the engine or tell a game. Nothing else here knows where the dice are thrown. */
import {
  currentGame,
  type Face,
  type Needs,
  readLocal,
  type Result,
  setCurrentGame,
  writeLocal,
} from "../components/index.ts";
import { ask, type EngineError } from "../engine/index.ts";
import { say } from "../words.ts";

export type What = { dice: string } | { roller: string } | { parts: unknown[] };

export interface RollRequest {
  what: What;
  modifier: number;
  count?: number;
  distinct?: boolean;
  /** Faces that are already known: thrown early, or by the player. */
  faces?: Face[];
  real?: boolean;
  /** Values for this roll alone, such as the size of a pool. */
  names?: Record<string, number>;
  /** A sentence, and which of its parts to roll again. */
  again?: [Result, number];
}

export interface Rolled {
  results: Result[];
  text: string;
  discards?: string[];
}

export interface DiceNeeded {
  needs: Needs;
  /** In a chain, the row that asks for this throw, and the table that it is for. */
  reached?: string;
  next?: string;
}

export type Refused = { error: string };
export type NameNeeded = { needs_name: string };
export type Reply = Rolled | DiceNeeded | NameNeeded | Refused;

/** The name that counts a pool's dice. */
export const POOL_SIZE = "dice";

/** The values that rolls have asked for on this device. The game's own numbers go before them. */
export const deviceNames = () => readLocal<Record<string, number>>("names", {});
export const discards = () => currentGame()?.discards ?? readLocal<string[]>("discards", []);

/** The label of the game's number that has this name and no value yet. */
function blankField(name: string): string | undefined {
  const key = (text: string) => text.toLowerCase().replace(/[-_\s]+/g, " ");
  return currentGame()?.blank?.find((label) => key(label) === key(name));
}

/** A name that the game has goes on the sheet of the character on screen. Any other stays on the device. */
export function rememberName(name: string, value: number): void {
  const [game, label] = [currentGame()!, blankField(name)];
  if (!label) return writeLocal("names", { ...deviceNames(), [name]: value });
  setCurrentGame({ ...game, names: { ...game.names, [label]: value } });
  document.dispatchEvent(new CustomEvent("rollbook:name", { detail: { label, value } }));
}

/** The request as the engine gets it. */
export function complete({ what, modifier, count, distinct, faces, real, names, again }: RollRequest): object {
  const remembered = Object.entries(deviceNames()).filter(([name]) => !blankField(name));
  const known = { ...Object.fromEntries(remembered), ...currentGame()?.names, ...names };
  return { what, modifier, count, distinct, faces, real, again, names: known, discards: discards() };
}

/** Set at a shared table, where the host throws the dice and journals them. A tap that is sent again counts once. */
export const sharedTable: { roll?: (request: object, at: number) => Promise<Reply> } = {};

/** `at` tells one tap from another. On a device, nothing is kept or shown until the roll is published. */
export function requestRoll(request: RollRequest, at = 0): Promise<Reply> {
  return sharedTable.roll?.(complete(request), at).catch(refused) ??
    ask<Reply>({ op: "roll", ...complete(request) }).catch(refused);
}

export function requestOdds<Odds>(request: RollRequest): Promise<Odds | NameNeeded | Refused> {
  return ask<Odds>({ op: "odds", ...complete(request) }).catch(refused);
}

/** A fault of the book or the engine is worded for an author, with ids and file names. */
function refused({ kind, message }: EngineError): Refused {
  if (kind === "Crash") console.error(message);
  return { error: kind === "BookError" ? say("roll.gone") : kind === "Crash" ? say("roll.failed") : message };
}

/** Make a roll count: its cards leave the deck, and the game journals it. */
export function publish(id: string, { results, discards: after }: Rolled, secret: boolean): void {
  if (after && after.join() !== discards().join()) setDiscards(after);
  document.dispatchEvent(new CustomEvent("rollbook:rolled", { detail: { id, results, secret } }));
}

export function shuffle(): void {
  if (currentGame()?.discards) document.dispatchEvent(new Event("rollbook:shuffle"));
  setDiscards([]);
}

function setDiscards(cards: string[]): void {
  const game = currentGame();
  // The game will say the same, but the next draw may come first.
  if (game?.discards) return setCurrentGame({ ...game, discards: cards });
  writeLocal("discards", cards);
  document.dispatchEvent(new Event("rollbook:game"));
}

/** The results that have effects, depth first. */
export function withEffects(results: Result[]): Result[] {
  return results.flatMap((result) => [...result.apply ? [result] : [], ...withEffects(result.then)]);
}

/**
 * The game draws what happens, and any question, in `holder`. It calls `onSaved` once it has taken the rows.
 * With no `onSaved`, it took them on an earlier page, and only asks what it still has to.
 */
export function applyEffects(results: Result[], holder: HTMLElement, onSaved?: () => void): void {
  const all = withEffects(results);
  for (const system of new Set(all.map((result) => result.apply))) {
    const rows = all.filter((result) => result.apply === system)
      .flatMap(({ roller, row, effect_rows = [row] }) => effect_rows.map((each) => [roller, each]));
    const detail = { system, rows, onSaved, element: holder.appendChild(document.createElement("div")) };
    document.dispatchEvent(new CustomEvent("rollbook:apply", { detail }));
  }
}
