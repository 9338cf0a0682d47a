/** What the engine may ask before it can finish a roll: real dice, the value of a name, or the size of a pool. */
import { html, nothing, type TemplateResult } from "lit-html";
import { button, type Face, facePad, mild, stepper } from "../components/index.ts";
import { say } from "../words.ts";
import { type Question, setQuestion } from "./history.ts";
import type { RollPanel } from "./panel.ts";
import { type DiceNeeded, type NameNeeded, POOL_SIZE, rememberName } from "./rolling.ts";

const POOL_SIZES = Array.from({ length: 12 }, (_, index) => index + 1);

export function questionView(panel: RollPanel, question: Question): TemplateResult {
  const view = "needs" in question
    ? realDiceView(panel, question)
    : question.needs_name === POOL_SIZE
    ? poolView(panel, question)
    : nameView(panel, question);
  const onKey = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    panel.change({ more: false });
  };
  return html`<div class="rb-drawer" @keydown=${onKey}>${view}</div>`;
}

/** Send the tap again with what was asked for. The keys are about to go, so the focus returns to the Roll button. */
function answer(panel: RollPanel, { tap }: Question, changes: Partial<Question["tap"]> = {}): void {
  panel.focus();
  panel.send({ ...tap, ...changes });
}

function realDiceView(panel: RollPanel, question: Question & DiceNeeded): TemplateResult {
  const { needs, entered, reached, next, tap } = question;
  const withFaces = (faces: Face[] = []) => [...tap.faces ?? [], ...faces];
  const finish = () => answer(panel, question, { faces: withFaces(question.entered), real: false });
  return html`
    ${reached ? html`<p class="rb-reached">${mild(reached)}</p>` : nothing}
    ${tap.faces?.length || next
      ? html`
        <div class="rb-line rb-next">
          <span class="rb-note">${next ? say("tools.next", { title: mild(next) }) : nothing}</span>
          ${button(say("tools.finish"), finish, "quiet")}
        </div>
      `
      : nothing}
    ${facePad({
      needs,
      entered,
      onFaces: (faces) => answer(panel, question, { faces: withFaces(faces) }),
      onPartial: (faces) => setQuestion(panel.name, Object.assign(question, { entered: faces })),
      onCancel: () => panel.change({ more: false }),
    })}
  `;
}

function poolView(panel: RollPanel, question: Question): TemplateResult {
  const throwPool = (size: number) => answer(panel, question, { names: { [POOL_SIZE]: size } });
  return html`
    <p class="rb-pad-head" role="alert">${say("names.pool")}</p>
    <div class="rb-keys" data-kind="d6" role="group" aria-label=${say("names.pool")}>
      ${POOL_SIZES.map((size) => button(String(size), () => throwPool(size)))}
    </div>
  `;
}

function nameView(panel: RollPanel, question: Question & NameNeeded & { value?: number }): TemplateResult {
  const { needs_name: name, value = 0 } = question;
  const onChange = (value: number) => {
    question.value = value;
    panel.draw();
  };
  const remember = () => {
    rememberName(name, value);
    answer(panel, question);
  };
  return html`
    <div class="rb-line">
      <span role="alert">${say("names.ask", { name })}</span>
      ${stepper({ label: name, value, onChange })}
      ${button(say("names.remember"), remember)}
    </div>
  `;
}
