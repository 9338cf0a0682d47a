/** What the engine says about a game. The same names as in pyengine/play/screen.py. */
import type { Face, Needs } from "../components/index.ts";
import type { Change, Line } from "../saves/data.ts";

export type Path = (string | number)[];
export type Tap = { kind: string } & Record<string, unknown>;

export interface Option {
  id: string;
  label: string;
  note: string;
  price: string;
  chance: string;
  exactly: string;
  closed: string;
  main: boolean;
  group: string;
  /** Null outside a basket. */
  picked: boolean | null;
}

export type Prompt =
  & { title: string; text: string }
  & (
    | { kind: "choice"; options: Option[]; points: [spent: number, most: number] | null }
    | { kind: "number"; low: number; high: number; usual: number; step: number }
    | { kind: "words"; usual: string; ideas: string[]; optional: boolean }
    | { kind: "throw"; needs: Needs | null; faces: Face[] }
    | { kind: "secret" }
  );

export interface LedgerLine {
  label: string;
  value: number | string;
  note: string;
}

export type Panel =
  | { kind: "ledger"; title: string; lines: LedgerLine[]; total: LedgerLine | null }
  | { kind: "clock"; title: string; filled: number; size: number; note: string; alert: boolean }
  | { kind: "meter"; title: string; value: number; most: number; note: string }
  | { kind: "cards"; title: string; cards: string[]; note: string }
  | { kind: "due"; text: string; alert: boolean };

export interface Action {
  name: string;
  title: string;
  group: string;
  note: string;
  closed: string;
  shown: boolean;
  due: boolean;
}

export interface Doing {
  action: string;
  title: string;
  who: string;
  lines: Line[];
  /** Why an answer must be given again. */
  why: string;
  url: string;
  /** Null where the action cannot go on. */
  prompt: Prompt | null;
}

export interface Screen {
  title: string;
  url: string;
  party: { id: number; name: string; badge: string; doing: string }[];
  active: number;
  panels: Panel[];
  actions: Action[];
  doing: Doing | null;
  /** The number of the step that each would cross. */
  undo: number | null;
  redo: number | null;
  reroll: boolean;
  real_dice: boolean;
  /** Null where the system has no secrets. */
  player_view: boolean | null;
  handout: string;
  prepared: string[];
  faults: string[];
}

export interface Field {
  path: Path;
  label: string;
  form: "number" | "words" | "switch" | "pick" | "list" | "record" | "fixed";
  value: string | number | boolean | null;
  low: number;
  high: number;
  usual: number;
  choices: (string | number)[];
  removable: boolean;
}

export interface Editor {
  trail: { path: Path; label: string }[];
  fields: Field[];
  /** What can be added here: these, or with none any name. Null where nothing can. */
  adding: string[] | null;
  /** Names can be added with their numbers, several at once. */
  numbered: boolean;
}

export interface Reply extends Change {
  screen: Screen;
  editor: Editor | null;
}
