/** Entering real dice and cards with one thumb, or from a keyboard. */
import { html, nothing, render, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { say } from "../words.ts";
import { button, iconButton } from "./buttons.ts";
import type { Face, Needs } from "./data.ts";
import { element } from "./element.ts";
import { cardName, dieView, figure, RANKS, type Suit, SUITS } from "./faces.ts";
import { readLocal, writeLocal } from "./local-storage.ts";

/** A die with more sides than this is typed in, digit by digit. */
const MOST_KEYS = 30;
/** Starts a face of a d6 that was thrown for a d2 or a d3. */
const AS_D6 = "d6=";

type Dice = Exclude<Needs, { cards: string[] }>;

interface Pad {
  needs: Needs;
  /** Called once every face is in. */
  onFaces: (faces: Face[]) => void;
  /** The faces that `onPartial` last gave, to go on from. */
  entered?: Face[];
  onPartial?: (faces: Face[]) => void;
  onCancel?: () => void;
}

/** Takes a key of the keyboard, and says whether it meant anything. */
type Typist = (key: string) => boolean;

const typists = new WeakMap<Element, Typist>();

// The keys go to the pad that has the focus, or else to the newest that is in the top layer.
addEventListener("keydown", (event) => {
  const target = event.target as Element;
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest?.("input, textarea, select")) return;
  const layer = document.querySelector("dialog[open]") ?? document;
  const pad = target.closest?.(".rb-pad") ?? [...layer.querySelectorAll(".rb-pad")].findLast(isOnScreen);
  if (!pad || !typists.get(pad)!(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

function isOnScreen(pad: Element): boolean {
  const { top, bottom } = pad.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** Asks for what `needs` names. Each new `needs` starts afresh. */
export function facePad(options: Pad): TemplateResult {
  const { needs, onCancel } = options;
  const create = () => {
    const pad = element("rb-pad");
    const typist = "cards" in needs ? askCard(pad, needs.cards, options) : askDice(pad, needs, options);
    typists.set(pad, (key) => key === "Escape" && onCancel ? (onCancel(), true) : typist(key));
    return pad;
  };
  return html`${guard([needs], create)}`;
}

function numbers(low: number, high: number): number[] {
  return Array.from({ length: high - low + 1 }, (_, index) => low + index);
}

function key(face: unknown, onTap: () => void, state: { label?: string; pressed?: boolean; off?: boolean } = {}) {
  return html`
    <button type="button" class="rb-button" aria-label=${state.label ?? nothing}
      aria-pressed=${state.pressed ?? nothing} ?disabled=${state.off} @click=${onTap}>${face}</button>
  `;
}

/** Draws into the pad. If that removes the key that had the focus, the first key takes it. */
function drawPad(pad: HTMLElement, view: TemplateResult): void {
  const hadFocus = pad.contains(document.activeElement);
  render(view, pad);
  if (hadFocus && !pad.querySelector(":focus:enabled")) {
    pad.querySelector<HTMLElement>(".rb-keys :enabled")?.focus({ preventScroll: true });
  }
}

function askDice(pad: HTMLElement, needs: Dice, { entered = [], onFaces, onPartial }: Pad): Typist {
  const { count, low, high, sides } = needs;
  const kind = sides ? `d{${sides}}` : low === 1 ? `d${high}` : low === -1 && high === 1 ? "dF" : `d[${low},${high}]`;
  const hasStandIn = kind === "d2" || kind === "d3";
  const faces = entered.slice(0, count - 1);
  let typed = "";

  const usesD6 = () => hasStandIn && readLocal("pad-d6", false);
  const isFace = (face: number) => sides?.includes(face) ?? (low <= face && face <= (hasStandIn ? 6 : high));
  const type = (text: string) => {
    typed = text;
    draw();
  };
  const enter = (face: Face) => {
    faces.push(hasStandIn && (usesD6() || Number(face) > high) ? AS_D6 + face : face);
    if (faces.length === count) onFaces(faces.splice(0));
    else onPartial?.([...faces]);
    type("");
  };
  const undo = () => {
    if (!typed) faces.pop();
    onPartial?.([...faces]);
    type("");
  };
  const switchDie = () => {
    writeLocal("pad-d6", !usesD6());
    draw();
  };

  // Percentile dice are entered as they lie, and the engine reads the pair.
  const percentileDigit = (digit: number) => typed ? enter(`${typed}+${digit}`) : type(`${digit}0`);
  const keys = () => {
    if (kind === "d100") {
      return numbers(0, 9).map((digit) => key(typed ? digit : `${digit}0`, () => percentileDigit(digit)));
    }
    if (sides || high - low < MOST_KEYS) {
      return (sides ?? numbers(low, usesD6() ? 6 : high)).map((face) => key(figure(face), () => enter(face)));
    }
    return [
      ...[...numbers(1, 9), 0].map((digit) => key(digit, () => type(typed + digit))),
      ...low < 0 ? [key("−", () => type("-"))] : [],
      key(say("pad.enter"), () => enter(Number(typed)), { off: !(typed && isFace(Number(typed))) }),
    ];
  };
  const faceView = (face: Face) => {
    if (typeof face === "number") return dieView({ kind, face });
    return face.startsWith(AS_D6) ? dieView({ kind: "d6", face: Number(face.slice(AS_D6.length)) }) : `${face} `;
  };

  function draw() {
    const dice = `${count}${usesD6() ? "d6" : kind}`;
    const question = kind === "d100" ? say(typed ? "pad.units" : "pad.tens") : say("pad.dice", { dice });
    drawPad(
      pad,
      html`
        <div class="rb-pad-head">
          <span role="status">${question} ${faces.map(faceView)} <b>${typed}</b></span>
          ${hasStandIn ? button(say("pad.use", { die: usesD6() ? kind : "d6" }), switchDie, "quiet") : nothing}
          ${faces.length || typed ? iconButton({ name: "back", label: say("pad.undo"), onTap: undo }) : nothing}
        </div>
        <div class="rb-keys" data-kind=${usesD6() ? "d6" : kind} role="group" aria-label=${question}>${keys()}</div>
      `,
    );
  }

  /** A face goes in as soon as no further digit could follow. Until then, Enter takes it. */
  function typeDigit(digit: string) {
    const face = kind === "d10" && typed + digit === "0" ? 10 : Number(typed + digit);
    const mayGoOn = face !== 0 && low <= face * 10 && face * 10 <= high && kind !== "d10";
    if (kind === "d100") percentileDigit(Number(digit));
    else if (mayGoOn) type(typed + digit);
    else if (isFace(face)) enter(face);
    else type("");
  }

  draw();
  return (pressed) => {
    if (/^\d$/.test(pressed)) typeDigit(pressed);
    else if (pressed === "-" && low < 0) type("-");
    else if (pressed === "Backspace") undo();
    else if (pressed === "Enter" && typed && kind !== "d100" && isFace(Number(typed))) enter(Number(typed));
    else return false;
    return true;
  };
}

function askCard(pad: HTMLElement, cards: string[], { onFaces }: Pad): Typist {
  let chosen: Suit | undefined;

  function draw(suit?: Suit) {
    chosen = suit;
    const suits = (Object.keys(SUITS) as Suit[]).map((each) =>
      key(`${SUITS[each]}\uFE0E`, () => draw(each), { label: say(`card.${each}`), pressed: each === suit })
    );
    const ranks = (suit ? RANKS : []).map((rank) =>
      key(rank, () => onFaces([rank + suit]), { label: cardName(rank + suit), off: !cards.includes(rank + suit) })
    );
    drawPad(
      pad,
      html`
        <div class="rb-pad-head"><span role="status">${say(suit ? "pad.rank" : "pad.suit")}</span></div>
        <div class="rb-keys" data-kind="card">${ranks}</div>
        <div class="rb-keys" data-kind="suit">${suits}</div>
      `,
    );
  }

  draw();
  return (pressed) => {
    const letter = pressed.toUpperCase();
    const card = ({ 0: "10", 1: "A" }[letter] ?? letter) + chosen;
    if (letter in SUITS) draw(letter as Suit);
    else if (cards.includes(card)) onFaces([card]);
    else return false;
    return true;
  };
}
