/** The books: ledgers, clocks, meters, cards, and what is due. */
import { html, nothing, svg, type TemplateResult } from "lit-html";
import { cardView, mild } from "../components/index.ts";
import { say } from "../words.ts";
import type { Glance, LedgerLine, Panel } from "./data.ts";

type Of<Kind> = Omit<Extract<Panel, { kind: Kind }>, "kind">;

const numbers = new Intl.NumberFormat();

export function dueViews(panels: Panel[]): TemplateResult[] {
  return panels.filter((panel) => panel.kind === "due")
    .map((due) => html`<p class="rb-due" ?data-alert=${due.alert}>${mild(due.text)}</p>`);
}

export function panelViews(panels: Panel[]) {
  const view = (panel: Panel) => {
    switch (panel.kind) {
      case "ledger":
        return ledgerView(panel);
      case "clock":
        return clockView(panel);
      case "meter":
        return meterView(panel);
      case "cards":
        return html`
          <div class="rb-panel">
            <p class="rb-label">${mild(panel.title)}</p>
            <div class="rb-row">${panel.cards.map(cardView)}</div>
            ${noteView(panel.note)}
          </div>
        `;
    }
  };
  return panels.map(view);
}

function shareView(value: number, most: number) {
  return html`<span class="rb-share">${say("play.of", { value, most })}</span>`;
}

function noteView(note: string) {
  return note ? html`<small>${mild(note)}</small>` : nothing;
}

function ledgerView({ title, lines, total }: Of<"ledger">): TemplateResult {
  const line = ({ label, value, note }: LedgerLine, last: boolean) =>
    html`
      <li ?data-total=${last}>
        <span>${mild(label)}${noteView(note)}</span>
        <b>${valueText(value)}</b>
      </li>
    `;
  return html`
    <div class="rb-panel rb-ledger">
      <p class="rb-label">${mild(title)}</p>
      <ul>${lines.map((each) => line(each, false))}${total ? line(total, true) : nothing}</ul>
    </div>
  `;
}

export function dial(filled: number, size: number): TemplateResult {
  // Each segment is one dash of a thick circle whose length is counted in segments.
  const segment = (_: unknown, index: number) =>
    svg`
      <circle r="11" pathLength=${size} stroke-dasharray="0.92 ${size}" stroke-dashoffset=${-index - 0.04}
        ?data-filled=${index < filled} />
    `;
  const segments = Array.from({ length: size }, segment);
  return html`<svg class="rb-dial" viewBox="-20 -20 40 40" aria-hidden="true">${segments}</svg>`;
}

function clockView({ title, filled, size, note, alert }: Of<"clock">): TemplateResult {
  return html`
    <div class="rb-panel rb-clock" ?data-alert=${alert}>
      ${dial(filled, size)}
      <span><strong>${mild(title)}</strong> ${shareView(filled, size)}${noteView(note)}</span>
    </div>
  `;
}

export function glanceView({ label, value, size, alert }: Glance): TemplateResult {
  return html`
    <span class="rb-chip" ?data-alert=${alert}>
      ${size ? dial(Number(value), size) : nothing}
      <span>${mild(label)}</span> <b>${size ? `${value}/${size}` : valueText(value)}</b>
    </span>
  `;
}

export function valueText(value: number | string | boolean): string {
  if (typeof value === "boolean") return say(value ? "game.yes" : "game.no");
  return typeof value === "number" ? numbers.format(value).replace("-", "−") : mild(value);
}

export function meterView({ title, value, most, note }: Of<"meter">): TemplateResult {
  return html`
    <div class="rb-panel rb-meter">
      <span><strong>${mild(title)}</strong> ${shareView(value, most)}</span>
      <i aria-hidden="true" style="--share: ${Math.max(0, Math.min(1, value / (most || 1)))}"></i>
      ${noteView(note)}
    </div>
  `;
}
