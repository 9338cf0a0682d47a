/** What was rolled, chosen and done. */
import { html, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { repeat } from "lit-html/directives/repeat.js";
import { mild, resultView, settings } from "../components/index.ts";
import type { Entry, Line } from "../saves/data.ts";

/** The entries that stand, without what the player view hides. */
export function standing(entries: Entry[], playerView: boolean | null): Entry[] {
  const shown = entries.filter((entry) => !entry.undone);
  if (!playerView) return shown;
  return shown.map((entry) => ({ ...entry, lines: entry.lines.filter((line) => !line.secret) }))
    .filter((entry) => entry.lines.length);
}

export function entriesView(entries: Entry[]) {
  const view = (entry: Entry) => guard([entry, settings.mild], () => linesView(entry.who, entry.title, entry.lines));
  return repeat(entries, (entry) => entry.number, view);
}

export function linesView(who: string, title: string, lines: Line[]): TemplateResult {
  return html`
    <div class="rb-lines">
      <p class="rb-label">${who && `${who} · `}${mild(title)}</p>
      ${lines.map(lineView)}
    </div>
  `;
}

function lineView({ kind, title, text = "", result }: Line): TemplateResult {
  if (result) {
    const named = title && title !== result.title;
    return html`<div data-line="roll">${named ? html`<small>${mild(title)}</small>` : nothing}${
      resultView(result)
    }</div>`;
  }
  const lead = title ? mild(title) + (title.endsWith("?") ? " " : ": ") : "";
  return html`<p data-line=${kind}>${lead}${kind === "note" ? text : mild(text)}</p>`;
}
