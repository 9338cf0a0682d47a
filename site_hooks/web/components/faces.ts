/** Dice and cards as they look on the table. */
import { html, nothing, type TemplateResult } from "lit-html";
import { say } from "../words.ts";
import type { Die } from "./data.ts";

const SQUARE = "M9 3h22a6 6 0 0 1 6 6v22a6 6 0 0 1-6 6H9a6 6 0 0 1-6-6V9a6 6 0 0 1 6-6z";
const KITE = ["M20 1l19 16v7L20 39L1 24v-7z", "M20 1L8 25l12 7l12-7zM1 24l7 1M39 24l-7 1M20 32v7"];
const ROUND = ["M20 2a18 18 0 1 0 0 36a18 18 0 0 0 0-36z", ""];

/** Each die's outline and the edges of its facets, on a 40 by 40 grid. */
const SHAPES: Record<string, string[]> = {
  d4: ["M20 1l19 33H1z", ""],
  d6: [SQUARE, ""],
  dF: [SQUARE, ""],
  d8: ["M20 1l19 19l-19 19L1 20z", "M9 28h22"],
  d10: KITE,
  d100: KITE,
  d12: [
    "M20 1l11 4l7 9v12l-7 9l-11 4l-11-4l-7-9V14l7-9z",
    "M20 6l13 10l-5 15H12L7 16zM20 1v5M38 14l-5 2M31 35l-3-4M9 35l3-4M2 14l5 2",
  ],
  d20: [
    "M20 1l17 9.5v19L20 39L3 29.5v-19z",
    "M20 5l14 24H6zM3 10.5L20 5l17 5.5M6 29l14 10l14-10M3 10.5L6 29M37 10.5L34 29",
  ],
};

/** Which cells of a three by three grid hold a pip. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"].map((cells) =>
  [...cells].map(Number).map((cell) => `M${12 + cell % 3 * 8} ${12 + Math.floor(cell / 3) * 8}h0`).join("")
);

export const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"] as const;
export type Suit = keyof typeof SUITS;

/** A number as it is printed, with a true minus sign. */
export function figure(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toFixed(4))).replace("-", "−");
}

export function signed(value: number): string {
  return value < 0 ? figure(value) : `+${value}`;
}

export function dieView(die: Die): TemplateResult {
  if (typeof die.face === "string") return cardView(die.face);
  const aside = [die.exploded && "!", die.value !== undefined && `→${figure(die.value)}`].filter(Boolean).join("");
  const [outline, facets] = SHAPES[die.kind] ?? ROUND;
  const pips = die.kind === "d6" ? PIPS[die.face - 1] : undefined;
  const face = die.kind === "dF" ? ["−", "0", "+"][die.face + 1] : figure(die.face);
  const mark = die.dropped ? "dropped" : die.success === undefined ? undefined : die.success ? "success" : "failure";
  return html`
    <span class="rb-die" data-kind=${die.kind} data-mark=${mark ?? nothing} data-digits=${face.length}>
      <svg viewBox="0 0 40 40" aria-hidden="true">
        <path class="rb-die-body" d=${outline} />
        <path class=${pips ? "rb-die-pips" : "rb-die-facets"} d=${pips ?? facets} />
      </svg>
      <span class=${pips ? "rb-unseen" : "rb-die-face"}>${face}</span>
      ${mark && html`<span class="rb-unseen">${say(`die.${mark}`)}</span>`}
    </span>
    ${aside ? html`<span class="rb-note">${aside}</span>` : nothing}
  `;
}

/** "queen of spades", for "QS". */
export function cardName(code: string): string {
  const rank = code.slice(0, -1);
  const court = rank === "A" || rank === "J" || rank === "Q" || rank === "K";
  return say("card.name", { rank: court ? say(`card.${rank}`) : rank, suit: say(`card.${code.at(-1) as Suit}`) });
}

export function cardView(code: string): TemplateResult {
  const suit = code.at(-1) as Suit;
  return html`
    <span class="rb-card" data-suit=${suit} role="img" aria-label=${cardName(code)}>
      <span>${code.slice(0, -1)}</span><span>${SUITS[suit]}&#xFE0E;</span>
    </span>
  `;
}
