/** The control for a tracker, or for a field of a character's sheet. */
import { html, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { keyed } from "lit-html/directives/keyed.js";
import { icon, mild, settings, toggle } from "../components/index.ts";
import { say } from "../words.ts";
import { amount, entryForm, grouped, picker, savedText, setButton, textField } from "./controls.ts";
import type { SheetField } from "./data.ts";
import { openEditor } from "./editor.ts";
import { holdTaps } from "./focus.ts";
import { dial, valueText } from "./panels.ts";
import type { Session } from "./session.ts";

export function fieldText({ value, clock }: SheetField): string {
  if (value === null || value === "") return "–";
  if (Array.isArray(value)) return value.map(mild).join(", ") || "–";
  return clock ? `${value}/${clock}` : valueText(value);
}

/** Each label with its control. */
export function fieldRows(session: Session, fields: SheetField[]) {
  const row = (field: SheetField) =>
    html`
      <div data-form=${field.form}>
        <span>${mild(field.label)}${field.note ? html`<small>${mild(field.note)}</small>` : nothing}</span>
        ${fieldControl(session, field)}
      </div>
    `;
  return grouped(fields, row, "rb-fields");
}

export function fieldControl(session: Session, field: SheetField) {
  const { active } = session.screen!;
  // A game may have a hundred trackers, of which a step changes two.
  const inputs = [JSON.stringify(field), session.edits > 0, settings.mild];
  // What was typed for one character must not stay in the field for the next.
  return keyed(`${active} ${field.label}`, guard(inputs, () => controlView(session, field)));
}

function controlView(session: Session, field: SheetField) {
  const { label, form, value, tap } = field;
  const text = html`<b>${fieldText(field)}</b>`;
  const clock = field.clock ? dial(Number(value), field.clock) : nothing;
  if (form === "open") {
    const open = () => openEditor(session, field.path);
    const name = `${say("play.edit")}: ${label}`;
    return html`
      <button type="button" class="rb-button" aria-label=${name} @click=${open}>${say("play.edit")}</button>
      ${fieldText(field) === "–" ? nothing : html`<small>${fieldText(field)}</small>`}
    `;
  }
  if (!tap || form === "fixed") return html`${clock}${text}`;
  const set = (value: unknown) => session.edit({ ...tap, value });
  switch (form) {
    case "number":
      if (value === null) return setButton(label, () => set(field.usual));
      return html`${clock}${amount({ ...field, value: Number(value), busy: session.edits > 0, onChange: set })}`;
    case "switch":
      return toggle(html`<span class="rb-unseen">${label}</span>`, Boolean(value), set);
    case "words":
      return savedText(label, String(value ?? ""), set);
    case "pick":
      return picker(label, value === null ? ["–", ...field.choices] : field.choices, value ?? "–", set);
    case "names":
      return namesView(label, value as string[] ?? [], (value) => session.act({ ...tap, value }));
  }
}

function namesView(label: string, names: string[], set: (names: string[]) => unknown): TemplateResult {
  const entry = (name: string, index: number) => {
    const remove = (event: Event) => {
      holdTaps((event.currentTarget as Element).parentElement!);
      set(names.toSpliced(index, 1));
    };
    return html`
      <button type="button" class="rb-button" aria-label=${say("editor.remove", { label: name })} @click=${remove}>
        ${mild(name)}${icon("close")}
      </button>
    `;
  };
  const add = (name: string, form: HTMLFormElement) => {
    form.reset();
    if (name.trim()) set([...names, name.trim()]);
  };
  return html`
    <div class="rb-list-field">
      <div class="rb-row">${names.map(entry)}</div>
      ${entryForm(textField(say("editor.add_to", { label })), say("editor.add"), add)}
    </div>
  `;
}
