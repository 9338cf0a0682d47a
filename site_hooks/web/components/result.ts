/** A result and its whole chain: for each throw the faces, the sum, and the row's words. */
import { html, nothing, type TemplateResult } from "lit-html";
import { siteUrl } from "../config.ts";
import { say } from "../words.ts";
import type { Result } from "./data.ts";
import { dieView, figure, signed } from "./faces.ts";
import { mild } from "./settings.ts";

/** More dice than this cannot be read at a glance, and thousands would stall a phone. */
const MOST_DICE = 60;
/** A row with no bold phrase is named by its whole text, which may be too long to set in bold. */
const LONGEST_NAME = 40;

export function resultView(result: Result): TemplateResult {
  return throwView(result, false);
}

function throwView(result: Result, chained: boolean): TemplateResult {
  return html`
    <div class="rb-result">
      <div class="rb-throw" ?data-pool=${isPool(result)}>${facesView(result)} ${sumView(result)} ${sourceView(
        result,
        chained,
      )}</div>
      ${wordsView(result)} ${result.warning && html`<p class="rb-note">${result.warning}</p>`}
      ${result.then.length
        ? html`<div class="rb-then">${result.then.map((next) => throwView(next, true))}</div>`
        : nothing}
    </div>
  `;
}

/** A pool in which every die missed has no mark on any of them. It is known by its comparison and its count of none. */
function isPool({ dice, faces, modifiers, total }: Result): boolean {
  const added = modifiers.reduce((sum, [, amount]) => sum + amount, 0);
  return faces.some((die) => die.success !== undefined) || (/[<>=]/.test(dice) && total === added);
}

export function facesView({ faces, modifiers }: Pick<Result, "faces" | "modifiers">): TemplateResult {
  const unseen = faces.length - MOST_DICE;
  const notes = modifiers.map(([reason, amount]) => `${signed(amount)} ${reason}`.trim());
  if (unseen > 0) notes.unshift(say("result.more_dice", { count: unseen }));
  return html`${faces.slice(0, MOST_DICE).map(dieView)} ${
    notes.map((note) => html`<span class="rb-note">${note} </span>`)
  }`;
}

function sumView(result: Result) {
  if (result.dice === "card") return nothing;
  return html`<span class="rb-sum"><span class="rb-note">=</span> ${figure(result.total)}</span>`;
}

function sourceView(result: Result, chained: boolean): TemplateResult {
  if (!result.roller) {
    return chained
      ? html`<button type="button" class="rb-source" data-dice=${result.dice}>${result.dice}</button>`
      : html`<span class="rb-source">${result.dice}</span>`;
  }
  const title = mild(result.title ?? "");
  return html`
    <span class="rb-source">
      ${chained && result.url ? html`<a href=${siteUrl(result.url).href}>${title}</a>` : title}
      ${result.dice === "card" ? nothing : `· ${result.dice}`}
    </span>
  `;
}

function wordsView(result: Result) {
  if (!result.roller) return nothing;
  if (result.row === null) return html`<p class="rb-words">${say("result.gap", { total: figure(result.total) })}</p>`;
  const text = mild(result.text);
  const name = mild(result.name ?? "");
  const lead = text.startsWith(name) && name.length <= LONGEST_NAME ? name : "";
  return html`
    <p class="rb-words"><strong>${lead}</strong>${text.slice(lead.length)}</p>
    ${result.clamped ? html`<p class="rb-note">${say("result.clamped", { total: figure(result.total) })}</p>` : nothing}
  `;
}
