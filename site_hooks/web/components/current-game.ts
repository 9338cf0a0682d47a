/** What rolls on tables need to know of the game that they go into. It is kept on the device, so every page has it. */
import { readLocal, writeLocal } from "./local-storage.ts";

export interface CurrentGame {
  /** The name of the character on screen. */
  character: string;
  /** That character's numbers and the game's trackers, by label. */
  names: Record<string, number>;
  /** The labels of those that have no value yet. */
  blank?: string[];
  /** Null if the game has no deck. */
  discards: string[] | null;
  playerView: boolean;
}

export const currentGame = () => readLocal<CurrentGame | undefined>("current-game", undefined);

/** Settles once the game on this page has been opened, and so has said its numbers. */
export const gameOpening = { done: Promise.resolve() };

/** The document hears "rollbook:game" if this changes anything. */
export function setCurrentGame(game: CurrentGame | undefined): void {
  if (JSON.stringify(game) === JSON.stringify(currentGame())) return;
  writeLocal("current-game", game ?? null);
  document.dispatchEvent(new Event("rollbook:game"));
}
