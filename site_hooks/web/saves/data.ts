/** What is kept of a game. The same names as in pyengine/play/game.py and requests.py. */
import type { Result } from "../components/index.ts";

export interface Line {
  kind: "roll" | "choice" | "effect" | "note";
  title?: string;
  text?: string;
  result?: Result;
  secret?: boolean;
  /** Thrown with real dice. */
  real?: boolean;
}

export interface Entry {
  number: number;
  at: string;
  /** The game's own day, month or visit. */
  when?: string;
  who: string;
  title: string;
  url: string;
  lines: Line[];
  undone: boolean;
}

export interface UndoStep {
  number: number;
  title: string;
  json: string;
}

/** Who is looking at a game. The engine fills in what is left out. */
export interface Viewer {
  who?: number;
  real_dice?: boolean;
  player_view?: boolean;
}

/** All that one tap changes. */
export interface Change {
  game: string;
  migrated: boolean;
  entries: Entry[];
  undone: [entry: number, undone: boolean][];
  step: UndoStep | null;
}

export interface GameFile {
  system: string;
  book: string;
  name: string;
  game: string;
  journal: Entry[];
  steps: UndoStep[];
  viewer?: Viewer;
}

/** A character or a place from another phone. */
export interface SharedPart {
  rollbook: "character" | "place";
  contents: { name?: string };
}

export interface ReceivedPart {
  system: string;
  /** Saved undo steps hold it under this key. */
  parcel: SharedPart;
}
