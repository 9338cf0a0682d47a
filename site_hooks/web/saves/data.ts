/** What is kept of a game. The same names as in pyengine/play/game.py and requests.py. */
import type { Result } from "../components/index.ts";

export interface Line {
  kind: "roll" | "choice" | "effect" | "note";
  title?: string;
  text?: string;
  result?: Result;
  secret?: boolean;
}

export interface Entry {
  number: number;
  at: string;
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
}

export interface ParcelFile {
  system: string;
  parcel: { rollbook: "character" | "place"; contents: { name?: string } };
}
