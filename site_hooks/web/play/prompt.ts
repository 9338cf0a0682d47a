/** The present question, with a button for each answer. */
import { html, nothing, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { button, type Face, facePad, figure, mild, readLocal, writeLocal } from "../components/index.ts";
import { siteUrl } from "../config.ts";
import { say } from "../words.ts";
import { amount, entryForm, grouped, offer, offerOverrule, textField } from "./controls.ts";
import type { Doing, Option, Prompt } from "./data.ts";
import { meterView } from "./panels.ts";
import type { Session } from "./session.ts";

/** Up to this many numbers get a button each. */
const MOST_KEYS = 13;
/** Options with no more letters than this stand two to a row. */
const BRIEF = 16;

type Answer = (value: unknown, override?: boolean) => unknown;

export function promptView(session: Session, doing: Doing): TemplateResult {
  const { prompt } = doing;
  const answer: Answer = (value, override) =>
    session.act({ kind: "answer", question: prompt!.title, token: prompt!.token, value, override });
  const rule = html`<a class="rb-button rb-button--quiet" href=${siteUrl(doing.url).href}>${say("play.rule")}</a>`;
  return html`
    <div class="rb-prompt" data-prompt role="group" aria-label=${mild(prompt?.title || doing.title)}>
      ${doing.why ? html`<p class="rb-due" data-alert>${say("play.asked_again", { why: doing.why })}</p>` : nothing}
      <div class="rb-prompt-head">
        <strong tabindex="-1" data-focus>${mild(prompt?.title ?? "")}</strong>${doing.url ? rule : nothing}
      </div>
      ${prompt?.text && prompt.kind !== "throw" ? html`<p>${mild(prompt.text)}</p>` : nothing}
      ${prompt ? keyed(prompt.kind === "choice" || prompt.token, answersView(session, prompt, answer)) : nothing}
    </div>
  `;
}

function answersView(session: Session, prompt: Prompt, answer: Answer) {
  switch (prompt.kind) {
    case "choice": {
      const choose = (option: Option) =>
        option.closed
          ? offerOverrule(session, option.label, option.closed, () => answer(option.id, true))
          : answer(option.id);
      const [spent, most] = prompt.points ?? [];
      const points = prompt.points &&
        meterView({
          title: say("play.points"),
          value: spent!,
          most: most!,
          note: say("play.left", { left: most! - spent! }),
        });
      const inBasket = prompt.options.some((option) => option.picked !== null);
      const done = inBasket ? prompt.options.at(-1) : undefined;
      const view = (option: Option) => offer(option, () => choose(option));
      const options = prompt.options.filter((option) => option !== done);
      const brief = options.length > 3 &&
        options.every((each) => each.label.length <= BRIEF && !each.note && !each.main);
      return html`
        ${grouped(options, view, brief || (inBasket && options.length > 8) ? "rb-pairs" : "rb-options")}
        ${done ? html`<div class="rb-basket">${points}${view(done)}</div>` : nothing}
      `;
    }
    case "number": {
      const count = prompt.high - prompt.low + 1;
      if (count > MOST_KEYS) {
        const field = amount({ ...prompt, label: prompt.title, value: prompt.usual });
        return entryForm(field, say("play.ok"), (text) => answer(Number(text)));
      }
      const keys = Array.from({ length: count }, (_, index) => prompt.low + index)
        .map((number) => button(figure(number), () => answer(number), number === prompt.usual ? "main" : ""));
      return html`<div class="rb-keys">${keys}</div>`;
    }
    case "words":
      return html`
        <div class="rb-row">${prompt.ideas.map((idea) => button(mild(idea), () => answer(idea)))}</div>
        ${entryForm(
          textField(prompt.title, prompt.optional ? say("play.optional") : "", prompt.usual),
          say("play.ok"),
          (text) => answer(text),
        )}
      `;
    case "throw":
      return html`
        ${prompt.faces.length
          ? html`<p class="rb-note">${say("play.so_far", { faces: prompt.faces.join(", ") })}</p>`
          : nothing}
        ${prompt.needs ? padView(session, prompt, answer) : nothing}
        <div class="rb-options">${button(say("play.roll_for_me"), () => answer(null))}</div>
      `;
    case "secret": {
      const showGmSide = () => session.tap({ kind: "player_view", on: false });
      return html`
        <p>${say("play.secret")}</p>
        <div class="rb-options">${session.device ? button(say("play.gm_view"), showGmSide) : nothing}</div>
      `;
    }
  }
}

/** Dice that are half entered are kept on the device, through a reload or another character's turn. */
function padView(session: Session, { token, needs, faces }: Prompt & { kind: "throw" }, answer: Answer) {
  const { active, doing } = session.screen!;
  const key = `entered:${session.system}:${active}`;
  const question = JSON.stringify([session.name, doing!.action, token, needs, faces]);
  const entered = readLocal<Record<string, Face[]>>(key, {})[question];
  const onFaces = (all: Face[]) => {
    writeLocal(key, null);
    answer(all);
  };
  return facePad({ needs: needs!, entered, onFaces, onPartial: (some) => writeLocal(key, { [question]: some }) });
}
