import { cardName, figure, mild, type Result, signed } from "../components/index.ts";
import type { Rolled } from "./taps.ts";

function throwText({ dice, faces, modifiers, total }: Result): string {
  if (dice === "card") return cardName(String(faces[0].face));
  return `${dice}${modifiers.map(([, amount]) => signed(amount)).join("")}: ${figure(total)}`;
}

/** A roll as one line to paste into a chat: "Drink (1d8: 6): Mead". */
export function lineOf({ results, text }: Rolled): string {
  const throws = results.map(throwText).join(", ");
  return results[0]?.title ? mild(`${results[0].title} (${throws}): ${text}`) : throws;
}
