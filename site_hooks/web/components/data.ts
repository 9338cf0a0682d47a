/** What the engine hands to a page. The same names as in pyengine/data.py. */

/** What a die shows; a card such as "QS"; or a pair of percentile dice such as "70+3". */
export type Face = number | string;

export interface Die {
  /** "d6", "d100", "dF" or "card". */
  kind: string;
  face: Face;
  /** What it counts as, where that is not its face. */
  value?: number;
  exploded?: boolean;
  dropped?: boolean;
  success?: boolean;
}

/** A stretch of a result's text. */
export interface Piece {
  text: string;
  /** Dice that were left unrolled. */
  dice?: string;
  url?: string;
  /** In a sentence, which of its rolls gave these words. */
  part?: number;
}

export interface Result {
  dice: string;
  faces: Die[];
  modifiers: [reason: string, amount: number][];
  total: number;
  text: string;
  then: Result[];
  /** The whole sum, where it is more than dice. A number is that many of the faces. */
  terms?: (number | string)[];
  pieces?: Piece[];
  /** The text says it all, and `then` is only its working. */
  sentence?: boolean;
  /** Whether a chance such as 2-in-6 came up. */
  yes?: boolean;
  /** A total with no row is a miss. */
  move?: boolean;
  /** Where the dice are thrown for each row, those that came up. */
  rows?: number[];
  /** Which of those have effects. */
  effect_rows?: number[];
  roller?: string;
  title?: string;
  url?: string;
  /** Null when the throw fell into a gap. */
  row?: number | null;
  name?: string;
  clamped?: boolean;
  /** Its value already stands in the text of the result that led to it. */
  inline?: boolean;
  warning?: string;
  /** The system that applies the effects of its row. */
  apply?: string;
}

/** What a player with real dice or cards is asked for next. */
export type Needs = { count: number; low: number; high: number; sides?: number[] } | { cards: string[] };
