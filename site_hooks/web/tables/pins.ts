/** The tables that are pinned to the GM screen. The engine follows each one when the book is edited. */
import { readLocal, writeLocal } from "../components/index.ts";
import { ask } from "../engine/index.ts";
import { setOutcome } from "./history.ts";
import type { Roller } from "./rollers.ts";

/** The engine adds what it needs to know the table again. */
export interface Pin {
  id: string;
  title?: string;
  gone?: boolean;
}

export interface Pinned {
  pin: Pin;
  /** Null if the table has gone. */
  roller: Roller | null;
}

/** A new pin is a bare id. */
export const pins = () =>
  readLocal<(Pin | string)[]>("pins", []).map((pin) => typeof pin === "string" ? { id: pin } : pin);

const holds = (id: string) => (pin: Pin) => pin.id === id && !pin.gone;
export const isPinned = (id: string) => pins().some(holds(id));

export function togglePin(id: string): void {
  writeLocal("pins", isPinned(id) ? pins().filter((pin) => !holds(id)(pin)) : [...pins(), { id }]);
  findPinned();
}

export function removePin(removed: Pin): void {
  writeLocal("pins", pins().filter((pin) => JSON.stringify(pin) !== JSON.stringify(removed)));
}

export async function findPinned(): Promise<Pinned[]> {
  const asked = pins();
  if (!asked.length) return [];
  const reply = await ask<Pinned[]>({ op: "pins", pins: asked });
  // A table was pinned or unpinned meanwhile.
  if (JSON.stringify(asked) !== JSON.stringify(pins())) return findPinned();
  reply.forEach(({ pin, roller }, index) => {
    pin.gone = !roller;
    // The result that was kept under this id is another table's.
    if (pin.id !== asked[index].id) setOutcome(`screen:${pin.id}`, undefined);
  });
  const found = reply.filter(({ pin }, index) =>
    pin.gone || reply.findIndex((each) => holds(pin.id)(each.pin)) === index
  );
  writeLocal("pins", found.map(({ pin }) => pin));
  return found;
}
