/** The book's rollers, and which of them are pinned to the GM screen. */
import { keep, mild, recall } from "../components/index.ts";
import { ask } from "../engine/index.ts";
import { say } from "../words.ts";

export interface Roller {
  id: string;
  title: string;
  url: string;
  dice: string;
  column: string | null;
  /** The book names no dice for it. */
  random_row: boolean;
}

let listed: Promise<Roller[]> | undefined;

export function rollers(): Promise<Roller[]> {
  return listed ??= ask({ op: "rollers" });
}

export function titleOf({ title, column }: Roller): string {
  return mild(column && column !== title ? `${title}: ${column}` : title);
}

export function rollLabel({ dice, random_row }: Roller): string {
  return say(random_row ? "roll.random_row" : dice === "card" ? "roll.card" : "roll.button", { dice });
}

export const pins = () => recall<string[]>("pins", []);
export const isPinned = (id: string) => pins().includes(id);

export function togglePin(id: string): void {
  keep("pins", isPinned(id) ? pins().filter((pin) => pin !== id) : [...pins(), id]);
}
