/** What stands beside a Roll button: the modifier, real dice, and a panel for the rest. */
import { html, nothing, type TemplateResult } from "lit-html";
import {
  button,
  copyText,
  type Face,
  facePad,
  iconButton,
  keep,
  type Result,
  shareText,
  stepper,
  tell,
  toggle,
  toolButton,
} from "../components/index.ts";
import { say } from "../words.ts";
import { isPinned, togglePin } from "./pins.ts";
import type { Spot } from "./spot.ts";
import { discards, names, type Question, questions, send, type Tap } from "./taps.ts";
import { lineOf } from "./text.ts";

const MOST_RESULTS = 100;

export function toolsView(spot: Spot): TemplateResult {
  const cancel = (more: boolean) => {
    questions.delete(spot.name);
    spot.change({ more });
  };
  const real = "needs" in (questions.get(spot.name) ?? {});
  return html`
    ${iconButton({ name: "more", label: say("tools.more"), expanded: spot.more, onTap: () => cancel(!spot.more) })}
    ${iconButton({
      name: "real",
      label: say(spot.drawsCards ? "tools.real_card" : "tools.real"),
      expanded: real,
      onTap: () => real ? cancel(false) : spot.roll({ real: true }),
    })}
    ${spot.drawsCards ? nothing : stepper({
      label: say("tools.modifier"),
      value: spot.modifier,
      signs: true,
      onChange: (modifier) => spot.change({ modifier }),
    })}
  `;
}

export function panelView(spot: Spot, question?: { tap: Tap } & Question) {
  if (question) {
    const view = "needs" in question ? realView(spot, question) : nameView(spot, question);
    return html`<div class="rb-drawer">${view}</div>`;
  }
  return html`${deckView(spot)}${spot.more ? moreView(spot) : nothing}`;
}

/** Send the tap again with what was asked for. The keys are about to go, so the focus returns to the Roll button. */
function answer(spot: Spot, tap: Tap): void {
  spot.controls.querySelector("button")!.focus({ preventScroll: true });
  send(tap);
}

function realView(spot: Spot, { tap, needs }: { tap: Tap } & Extract<Question, { needs: unknown }>): TemplateResult {
  const known = tap.faces ?? [];
  const onFaces = (faces: Face[]) => answer(spot, { ...tap, faces: [...known, ...faces] });
  return html`
    ${known.length
      ? html`
        <div class="rb-line">
          <span class="rb-note">${say("tools.so_far", { faces: known.join(", ") })}</span>
          ${button(say("tools.finish"), () => answer(spot, { ...tap, real: false }))}
        </div>
      `
      : nothing}
    ${facePad({ needs, onFaces })}
  `;
}

function nameView(spot: Spot, question: { tap: Tap; needs_name: string; value?: number }): TemplateResult {
  const { tap, needs_name: name, value = 0 } = question;
  const onChange = (value: number) => {
    question.value = value;
    spot.draw();
  };
  const remember = () => {
    keep("names", { ...names(), [name]: value });
    answer(spot, tap);
  };
  return html`
    <div class="rb-line">
      <span role="alert">${say("names.ask", { name })}</span>
      ${stepper({ label: name, value, onChange })}
      ${button(say("names.remember"), remember)}
    </div>
  `;
}

function drewCard(result: Result): boolean {
  return result.dice === "card" || result.then.some(drewCard);
}

function deckView(spot: Spot) {
  const { shown } = spot;
  if (!(shown && "results" in shown && shown.results.some(drewCard)) && !(spot.drawsCards && spot.more)) return nothing;
  const shuffle = () => {
    keep("discards", []);
    tell(say("deck.shuffled"));
    spot.draw();
  };
  return html`
    <div class="rb-line rb-deck">
      <span class="rb-note">${say("deck.drawn", { count: discards().length })}</span>
      ${button(say("deck.shuffle"), shuffle, "quiet")}
    </div>
  `;
}

function moreView(spot: Spot): TemplateResult {
  const { what, shown, link } = spot;
  const text = shown && "text" in shown ? lineOf(shown) : undefined;
  const showing = spot.chances !== undefined;
  const pin = (roller: string) => {
    togglePin(roller);
    spot.draw();
  };
  const tools = [
    toolButton({
      name: "chances",
      label: say("tools.chances"),
      pressed: showing,
      onTap: () => spot.change({ chances: showing ? undefined : null }),
    }),
    "roller" in what && spot.canPin &&
    toolButton({ name: "pin", label: say("tools.pin"), pressed: isPinned(what.roller), onTap: () => pin(what.roller) }),
    link && toolButton({ name: "link", label: say("tools.link"), onTap: () => copyText(link) }),
    text && toolButton({ name: "copy", label: say("tools.copy"), onTap: () => copyText(text) }),
    text && "share" in navigator &&
    toolButton({ name: "share", label: say("tools.share"), onTap: () => shareText(text) }),
  ];
  const label = say("tools.count");
  return html`
    <div class="rb-drawer">
      <div class="rb-line">
        ${label} ${stepper({
          label,
          value: spot.count,
          low: 1,
          high: MOST_RESULTS,
          onChange: (count) => spot.change({ count }),
        })}
      </div>
      ${"roller" in what && spot.count > 1
        ? toggle(say("tools.distinct"), spot.distinct, (distinct) => spot.change({ distinct }))
        : nothing}
      <div class="rb-line">${tools.map((tool) => tool || nothing)}</div>
    </div>
  `;
}
