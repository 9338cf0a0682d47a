/** What the engine says about a game. The same names as in pyengine/play/screen.py. */
import type { Face, Needs } from "../components/index.ts";
import type { Change, Entry, Line, Viewer } from "../saves/data.ts";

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
  & {
    title: string;
    text: string;
    /** Changes with the question and its prices, so that an answer to an old one is refused. */
    token?: string;
  }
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
  /** Its group is seldom needed. */
  folded: boolean;
}

export interface Doing {
  action: string;
  title: string;
  who: string;
  lines: Line[];
  /** Why an answer must be given again. */
  why: string;
  url: string;
  /** Why it may not be cancelled. */
  no_cancel: string;
  /** Null where the action cannot go on. */
  prompt: Prompt | null;
}

export interface Member {
  id: number;
  name: string;
  /** False until a player has chosen the name. */
  named: boolean;
  badge: string;
  doing: string;
}

/** A value that stays in view. `size` is 0 unless it is a clock. */
export interface Glance {
  label: string;
  value: number | string;
  size: number;
  alert: boolean;
}

/** A value on a character's sheet, or a tracker. */
export interface SheetField {
  label: string;
  group: string;
  note: string;
  form: "number" | "words" | "switch" | "pick" | "names" | "open" | "fixed";
  value: string | number | boolean | string[] | null;
  low: number;
  high: number;
  usual: number;
  clock: number;
  choices: (string | number)[];
  /** With a `value` added, it changes the field. */
  tap: Tap | null;
  /** Where the editor shows an "open" field. */
  path: Path;
  roll: { tap: Tap } | { dice: string } | { name: string } | null;
}

export interface Screen {
  title: string;
  url: string;
  party: Member[];
  active: number;
  gm: boolean;
  period: string;
  glance: Glance[];
  panels: Panel[];
  trackers: SheetField[];
  sheet: { title: string; fields: SheetField[] } | null;
  /** The numbers that any roll may name. */
  names: Record<string, number>;
  deck: string[] | null;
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
  /** What to show for each of the choices. */
  labels?: string[];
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

/** What would go with a record, and the tap that removes it. */
export interface Removal {
  title: string;
  goes: string[];
  tap: Tap;
}

/** All that may be drawn. What the viewer may not see is not in it. */
export interface Projection {
  screen: Screen;
  /** The end of the journal. */
  recent: Entry[];
  editor?: Editor | null;
  removal?: Removal | null;
}

export interface Reply extends Change, Projection {
  viewer: Viewer;
}
