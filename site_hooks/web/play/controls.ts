/** The small controls that the parts of a walkthrough share. */
import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { icon, mild, openSheet, type Sheet } from "../components/index.ts";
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
}

/** An action or an option, with its price and chance, or the reason that it is closed. */
export function offer(each: Offer, onTap: () => unknown): TemplateResult {
  const terms = [mild(each.price ?? ""), each.chance && say("play.chance", { chance: each.chance })].filter(Boolean);
  return html`
    <button type="button" class="rb-button rb-offer ${each.main && !each.closed ? "rb-button--main" : ""}"
      ?data-closed=${!!each.closed} aria-pressed=${each.picked ?? nothing} title=${each.exactly ||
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
  onChange?: (value: number) => void;
}

/** A stepper whose number can also be typed, for amounts such as 1,250. */
export function amount({ label, value, low, high, step = 1, onChange }: Amount): TemplateResult {
  const nudge = (way: "minus" | "plus", by: number) => {
    const tap = (event: Event) => {
      const field = (event.currentTarget as Element).parentElement!.querySelector("input")!;
      field.valueAsNumber = Math.min(high, Math.max(low, (field.valueAsNumber || 0) + by));
      onChange?.(field.valueAsNumber);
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
  return html`
    <span class="rb-stepper rb-amount">
      ${nudge("minus", -step)}
      <input type="number" name="amount" required aria-label=${label} min=${low} max=${high}
        inputmode=${low < 0 ? nothing : "numeric"} .value=${onChange ? live(String(value)) : String(value)}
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

export function textField(label: string, placeholder = label, required = false): TemplateResult {
  return html`
    <input class="rb-field" autocomplete="off" aria-label=${label} placeholder=${placeholder} ?required=${required}>
  `;
}

export function errorView(session: Session) {
  return session.error ? html`<p class="rb-due" data-alert role="alert">${session.error}</p>` : nothing;
}

let stopWatching = () => {};

/** A sheet that follows the game while it is open. */
export function gameSheet(session: Session, title: string, view: () => unknown): Sheet {
  const sheet = openSheet(title, () => html`<div class="rb-play">${errorView(session)}${view()}</div>`);
  stopWatching();
  stopWatching = session.watch(() => document.querySelector("dialog[open] .rb-play") ? sheet.redraw() : stopWatching());
  return sheet;
}
