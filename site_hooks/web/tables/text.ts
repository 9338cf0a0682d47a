import { cardName, figure, mild, type Result, signed } from "../components/index.ts";
import { say } from "../words.ts";
import type { Rolled } from "./rolling.ts";

function throwText({ dice, faces, modifiers, total, yes }: Result): string {
  if (dice === "card") return cardName(String(faces[0].face));
  if (yes !== undefined) return `${dice}: ${say(yes ? "result.yes" : "result.no")}`;
  return `${dice}${modifiers.map(([, amount]) => signed(amount)).join("")}: ${figure(total)}`;
}

/** A roll as one line to paste into a chat: "Drink (1d8: 6): Mead". */
export function lineOf({ results, text }: Rolled): string {
  if (results[0]?.sentence) return mild(text);
  const throws = results.map(throwText).join(", ");
  return results[0]?.title ? mild(`${results[0].title} (${throws}): ${text}`) : throws;
}
