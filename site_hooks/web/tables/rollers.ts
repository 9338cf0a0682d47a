/** The book's rollers, as the engine lists them. */
import { mild } from "../components/index.ts";
import { ask } from "../engine/index.ts";
import { say } from "../words.ts";
import { POOL_SIZE } from "./rolling.ts";

export interface Roller {
  id: string;
  title: string;
  url: string;
  dice: string;
  column: string | null;
  /** The book names no dice for it. */
  random_row: boolean;
  /** The book says to roll it in this way. */
  sure: boolean;
  sentence: boolean;
}

let listed: Promise<Roller[]> | undefined;

export function rollers(): Promise<Roller[]> {
  return listed ??= ask({ op: "rollers" });
}

export function titleOf({ title, column }: Roller): string {
  return mild(column && column !== title ? `${title}: ${column}` : title);
}

export function rollLabel({ dice, random_row, sentence }: Roller): string {
  if (sentence || dice.startsWith(`(${POOL_SIZE})`)) return say("roll.plain");
  return say(random_row ? "roll.random_row" : dice === "card" ? "roll.card" : "roll.button", { dice });
}
