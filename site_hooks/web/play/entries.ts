/** What was rolled, chosen and done. */
import { html, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { repeat } from "lit-html/directives/repeat.js";
import { mild, resultView, settings } from "../components/index.ts";
import type { Entry, Line } from "../saves/data.ts";
import { say } from "../words.ts";

/** The entries that stand. `extra` goes under each. */
export function entriesView(entries: Entry[], extra: (entry: Entry) => unknown = () => nothing) {
  // The engine sends the same entries anew with each tap.
  const view = (entry: Entry) =>
    guard([JSON.stringify(entry), settings.mild], () => html`${linesView(entry)}${extra(entry)}`);
  return repeat(entries.filter((entry) => !entry.undone), (entry) => entry.number, view);
}

export function linesView({ who, title, lines }: Pick<Entry, "who" | "title" | "lines">): TemplateResult {
  return html`
    <div class="rb-lines">
      <p class="rb-label">${who && `${who} · `}${mild(title)}</p>
      ${lines.map(lineView)}
    </div>
  `;
}

function lineView({ kind, title, text = "", result, real }: Line): TemplateResult {
  if (result) {
    const name = title && title !== result.title ? html`<small>${mild(title)}</small>` : nothing;
    const byHand = real ? html`<small class="rb-real">${say("journal.real")}</small>` : nothing;
    return html`<div data-line="roll">${name}${resultView(result)}${byHand}</div>`;
  }
  const lead = title ? mild(title) + (title.endsWith("?") ? " " : ": ") : "";
  return html`<p data-line=${kind}>${lead}${kind === "note" ? text : mild(text)}</p>`;
}
