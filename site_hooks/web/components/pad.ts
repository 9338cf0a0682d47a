/** Entering real dice and cards with one thumb, and no keyboard. */
import { html, nothing, render, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { say } from "../words.ts";
import { iconButton } from "./buttons.ts";
import type { Face, Needs } from "./data.ts";
import { element } from "./element.ts";
import { cardView, dieView, figure, RANKS, type Suit, SUITS } from "./faces.ts";

/** A die with more sides than this is typed in, digit by digit. */
const MOST_KEYS = 30;

type Dice = Exclude<Needs, { cards: string[] }>;

/** Asks for what `needs` names, and calls `onFaces` once it has them all. Each new `needs` starts afresh. */
export function facePad({ needs, onFaces }: { needs: Needs; onFaces: (faces: Face[]) => void }): TemplateResult {
  const create = () => {
    const pad = element("rb-pad");
    if ("cards" in needs) askCard(pad, needs.cards, onFaces);
    else askDice(pad, needs, onFaces);
    return pad;
  };
  return html`${guard([needs], create)}`;
}

function numbers(low: number, high: number): number[] {
  return Array.from({ length: high - low + 1 }, (_, index) => low + index);
}

function key(face: unknown, onTap: () => void, state: { label?: string; pressed?: boolean; off?: boolean } = {}) {
  return html`
    <button type="button" class="rb-button" aria-label=${state.label ?? nothing} aria-pressed=${state.pressed ??
      nothing}
      ?disabled=${state.off} @click=${onTap}>${face}</button>
  `;
}

function askDice(pad: HTMLElement, { count, low, high }: Dice, onFaces: (faces: Face[]) => void): void {
  const kind = low === 1 ? `d${high}` : low === -1 && high === 1 ? "dF" : `d[${low},${high}]`;
  const faces: Face[] = [];
  let typed = "";

  const type = (text: string) => {
    typed = text;
    draw();
  };
  const enter = (face: Face) => {
    faces.push(face);
    if (faces.length === count) onFaces(faces.splice(0));
    type("");
  };
  const undo = () => {
    if (!typed) faces.pop();
    type("");
  };

  // Percentile dice are entered as they lie, and the engine reads the pair.
  const percentile = () =>
    numbers(0, 9).map((digit) =>
      typed ? key(digit, () => enter(`${typed}+${digit}`)) : key(`${digit}0`, () => type(`${digit}0`))
    );
  const digits = () => {
    const face = Number(typed);
    return [
      ...[...numbers(1, 9), 0].map((digit) => key(digit, () => type(typed + digit))),
      ...low < 0 ? [key("−", () => type("-"))] : [],
      key(say("pad.enter"), () => enter(face), { off: !(typed && low <= face && face <= high) }),
    ];
  };
  const sides = () => numbers(low, high).map((face) => key(figure(face), () => enter(face)));

  function draw() {
    const question = kind === "d100"
      ? say(typed ? "pad.units" : "pad.tens")
      : say("pad.dice", { dice: `${count}${kind}` });
    render(
      html`
        <div class="rb-pad-head">
          <span role="status">${question} ${faces.map((face) =>
            typeof face === "string" ? `${face} ` : dieView({ kind, face })
          )} <b>${typed}</b></span>
          ${faces.length || typed ? iconButton({ name: "back", label: say("pad.undo"), onTap: undo }) : nothing}
        </div>
        <div class="rb-keys" data-kind=${kind} role="group" aria-label=${question}>
          ${kind === "d100" ? percentile() : high - low < MOST_KEYS ? sides() : digits()}
        </div>
      `,
      pad,
    );
  }
  draw();
}

function askCard(pad: HTMLElement, cards: string[], onFaces: (faces: Face[]) => void): void {
  function draw(chosen?: Suit) {
    const suits = (Object.keys(SUITS) as Suit[]).map((suit) =>
      key(`${SUITS[suit]}\uFE0E`, () => draw(suit), { label: say(`card.${suit}`), pressed: suit === chosen })
    );
    const ranks = (chosen ? RANKS : []).map((rank) => rank + chosen).map((card) =>
      key(cardView(card), () => onFaces([card]), { off: !cards.includes(card) })
    );
    render(
      html`
        <div class="rb-pad-head"><span role="status">${say(chosen ? "pad.rank" : "pad.suit")}</span></div>
        <div class="rb-keys" data-kind="card">${ranks}</div>
        <div class="rb-keys" data-kind="suit">${suits}</div>
      `,
      pad,
    );
  }
  draw();
}
