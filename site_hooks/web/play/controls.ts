/** The small controls that the parts of a walkthrough share. */
import { html, noChange, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { button, icon, mild, openSheet, type Sheet } from "../components/index.ts";
import { say } from "../words.ts";
import type { Session } from "./session.ts";

interface Offer {
  label: string;
  note?: string;
  price?: string;
  chance?: string;
  exactly?: string;
  closed?: string;
  main?: boolean;
  picked?: boolean | null;
  /** Its group's name has already said why it is closed. */
  bare?: boolean;
  /** It has been tapped, and the engine has not come yet. */
  waiting?: boolean;
}

/** An action or an option, with its price and chance, or the reason that it is closed. */
export function offer(each: Offer, onTap: () => unknown): TemplateResult {
  const terms = [mild(each.price ?? ""), each.chance && say("play.chance", { chance: each.chance })].filter(Boolean);
  return html`
    <button type="button" class="rb-button rb-offer ${each.main && !each.closed ? "rb-button--main" : ""}"
      ?data-closed=${!!each.closed} ?data-waiting=${each.waiting} aria-pressed=${each.picked ??
        nothing} title=${each.exactly ||
        nothing} @click=${onTap}>
      <span class="rb-offer-label">${each.closed ? icon("lock") : nothing}${mild(each.label)}</span>
      ${terms.length ? html`<span class="rb-offer-terms">${terms.join(" · ")}</span>` : nothing}
      ${!each.bare && (each.closed || each.note) ? html`<small>${mild(each.closed || each.note!)}</small>` : nothing}
    </button>
  `;
}

/** Runs of items under the name of their group. */
export function grouped<T extends { group: string }>(items: T[], view: (item: T) => unknown, look: string) {
  return [...new Set(items.map((item) => item.group))].map((group) =>
    html`
      ${group ? html`<p class="rb-label">${mild(group)}</p>` : nothing}
      <div class=${look}>${items.filter((item) => item.group === group).map(view)}</div>
    `
  );
}

interface Amount {
  label: string;
  value: number;
  low: number;
  high: number;
  step?: number;
  /** While taps are on their way, the field is ahead of `value`. */
  busy?: boolean;
  onChange?: (value: number) => void;
}

/** A stepper whose number can also be typed, for amounts such as 1,250. */
export function amount({ label, value, low, high, step = 1, busy, onChange }: Amount): TemplateResult {
  const nudge = (way: "minus" | "plus", by: number) => {
    const tap = (event: Event) => {
      const field = (event.currentTarget as Element).parentElement!.querySelector("input")!;
      const before = field.valueAsNumber;
      field.valueAsNumber = Math.min(high, Math.max(low, (before || 0) + by));
      if (field.valueAsNumber !== before) onChange?.(field.valueAsNumber);
    };
    return html`<button type="button" aria-label=${say(`stepper.${way}`, { label })} @click=${tap}>${
      icon(way)
    }</button>`;
  };
  const select = ({ target }: { target: HTMLInputElement }) => target.select();
  // WebKit would drop the selection as the tap ends, and typing would add to the old number.
  const keepSelection = (event: Event) => event.preventDefault();
  const typed = ({ target }: { target: HTMLInputElement }) =>
    target.reportValidity() && onChange?.(target.valueAsNumber);
  const shown = onChange ? live(String(value)) : String(value);
  return html`
    <span class="rb-stepper rb-amount">
      ${nudge("minus", -step)}
      <input type="number" name="amount" required aria-label=${label} min=${low} max=${high}
        inputmode=${low < 0 ? nothing : "numeric"} value=${value} .value=${busy ? noChange : shown}
        @focus=${select} @mouseup=${keepSelection} @change=${onChange ? typed : nothing}>
      ${nudge("plus", step)}
    </span>
  `;
}

/** A field and its button. */
export function entryForm(field: unknown, action: string, onSubmit: (text: string, form: HTMLFormElement) => unknown) {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    onSubmit(form.querySelector<HTMLInputElement>("input, textarea")!.value, form);
  };
  return html`
    <form class="rb-entry"
      @submit=${submit}>${field}<button class="rb-button rb-button--main">${action}</button></form>
  `;
}

export function textField(label: string, placeholder = label, value = ""): TemplateResult {
  return html`<input class="rb-field" autocomplete="off" aria-label=${label} placeholder=${placeholder} value=${value}>`;
}

/** A text that is saved when the field is left. */
export function savedText(label: string, value: string, onChange: (value: string) => unknown): TemplateResult {
  const change = ({ target }: { target: HTMLInputElement }) => onChange(target.value);
  return html`<input class="rb-field" autocomplete="off" aria-label=${label} .value=${value} @change=${change}>`;
}

export function picker<T>(
  label: string,
  choices: T[],
  value: unknown,
  onChange: (value: T) => unknown,
  labels?: string[],
) {
  const change = ({ target }: { target: HTMLSelectElement }) => onChange(choices[target.selectedIndex]);
  const option = (choice: T, index: number) =>
    html`<option .selected=${choice === value}>${labels?.[index] ?? choice}</option>`;
  return html`<select class="rb-field" aria-label=${label} @change=${change}>${choices.map(option)}</select>`;
}

/** Stands for a value that has not been given yet. */
export function setButton(label: string, onTap: () => unknown): TemplateResult {
  const name = `${say("editor.set")}: ${label}`;
  return html`<button type="button" class="rb-button" aria-label=${name} @click=${onTap}>${icon("plus")}${
    say("editor.set")
  }</button>`;
}

export function errorView(session: Session) {
  return session.error ? html`<p class="rb-due rb-failure" data-alert role="alert">${session.error}</p>` : nothing;
}

let stopWatching = () => {};

/** A sheet that follows the game while it is open. */
export function gameSheet(session: Session, title: string | (() => string), view: () => unknown): Sheet {
  const sheet = openSheet(title, () => html`<div class="rb-play">${view()}${errorView(session)}</div>`);
  stopWatching();
  stopWatching = session.watch(() => document.querySelector("dialog[open] .rb-play") ? sheet.redraw() : stopWatching());
  return sheet;
}

/** Asks before the GM sets a rule aside. */
export function offerOverrule(session: Session, title: string, why: string, onAllow: () => unknown): void {
  const allow = () => sheet.close().then(onAllow);
  const sheet = gameSheet(session, mild(title), () =>
    html`
      <p>${mild(why)}</p>
      <div class="rb-options">
        ${session.screen!.gm ? button(say("play.overrule"), allow) : nothing}
        ${button(say("play.back"), () => sheet.close(), "main")}
      </div>
    `);
}
