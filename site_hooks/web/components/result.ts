/** A result and its whole chain: for each throw the faces, the sum, and the row's words. */
import { html, nothing, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { siteUrl } from "../config.ts";
import { say } from "../words.ts";
import type { Piece, Result } from "./data.ts";
import { dieView, figure, signed } from "./faces.ts";
import { mild } from "./settings.ts";

/** More dice than this cannot be read at a glance, and thousands would stall a phone. */
const MOST_DICE = 60;
/** A row with no bold phrase is named by its whole text, which may be too long to set in bold. */
const LONGEST_NAME = 40;

/** With each new `key` the first dice are drawn anew, so that they tumble and a screen reader hears even a repeat. */
export function resultView(result: Result, key?: number): TemplateResult {
  return throwView(result, false, key);
}

/** The sentence alone, with its working folded away. With `onWord`, each rolled word is a button. */
export function sentenceView(result: Result, onWord?: (part: number) => void): TemplateResult {
  const wordView = (piece: Piece) => {
    const { text, part } = piece;
    if (!onWord || part === undefined) return pieceView(piece);
    const label = say("result.again", { words: mild(text) });
    return html`<button type="button" class="rb-word" title=${label} @click=${() => onWord(part)}>${
      mild(text)
    }</button>`;
  };
  return html`
    <div class="rb-result">
      <p class="rb-words rb-sentence">${(result.pieces ?? [result]).map(wordView)}</p>
      ${result.then.length
        ? html`<details class="rb-working"><summary>${say("result.working")}</summary>${chainView(result)}</details>`
        : nothing}
    </div>
  `;
}

function throwView(result: Result, chained: boolean, key?: number): TemplateResult {
  if (result.sentence) return html`${keyed(key, sentenceView(result))}`;
  return html`
    <div class="rb-result">
      <div class="rb-throw" ?data-pool=${isPool(result)}>
        ${keyed(key, facesView(result))} ${totalView(result)} ${sourceView(result, chained)}
      </div>
      ${wordsView(result)} ${result.warning && html`<p class="rb-note">${result.warning}</p>`} ${chainView(result)}
    </div>
  `;
}

function chainView({ then }: Result) {
  return then.length ? html`<div class="rb-then">${then.map((next) => throwView(next, true))}</div>` : nothing;
}

/** A pool in which every die missed has no mark on any of them. It is known by its comparison and its count of none. */
function isPool({ dice, faces, modifiers, total, rows, yes }: Result): boolean {
  const added = modifiers.reduce((sum, [, amount]) => sum + amount, 0);
  const missed = Boolean(rows) || yes === false || (/[<>=]/.test(dice) && total === added);
  return missed || faces.some((die) => die.success !== undefined);
}

/** Every term of the sum: the dice, what is done with them, and each modifier with its reason. */
export function facesView({ faces, modifiers, terms }: Pick<Result, "faces" | "modifiers" | "terms">): TemplateResult {
  const note = (text: string) => html`<span class="rb-note">${text} </span>`;
  let done = 0;
  const termView = (term: number | string) => {
    if (typeof term === "string") return html`<span class="rb-term">${printed(term)} </span>`;
    const shown = faces.slice(done, Math.min(done += term, MOST_DICE));
    const more = term > shown.length ? note(say("result.more_dice", { count: term - shown.length })) : nothing;
    return [shown.map(dieView), more];
  };
  return html`
    ${(terms ?? [faces.length]).map(termView)}
    ${modifiers.map(([reason, amount]) => note(`${signed(amount)} ${reason}`.trim()))}
  `;
}

/** A name's value, such as "2 Fast-talk", keeps its hyphen. */
function printed(term: string): string {
  return /^-?\d+ /.test(term)
    ? term.replace(/^-/, "−")
    : term.replaceAll("-", "−").replaceAll("*", "×").replaceAll("/", "÷");
}

function totalView({ dice, total, rows, yes }: Result) {
  if (dice === "card" || rows) return nothing;
  if (yes !== undefined) return html`<span class="rb-sum">${say(yes ? "result.yes" : "result.no")}</span>`;
  return html`<span class="rb-sum"><span class="rb-note">=</span> ${figure(total)}</span>`;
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
      ${chained && result.url ? html`<a href=${siteUrl(result.url).href}>${title}</a>` : html`<span>${title}</span>`}
      ${result.dice === "card" ? nothing : html`<span class="rb-source-dice">· ${result.dice}</span>`}
    </span>
  `;
}

function pieceView({ text, dice, url }: Piece) {
  if (dice) return html`<button type="button" data-dice=${dice}>${text}</button>`;
  return url === undefined ? mild(text) : html`<a href=${siteUrl(url).href}>${mild(text)}</a>`;
}

/** What stands in place of a row, when none came up. */
function noRow({ row, rows, move, total }: Result): string | undefined {
  if (rows) return rows.length ? undefined : say("result.nothing");
  return row !== null ? undefined : move ? say("result.miss") : say("result.gap", { total: figure(total) });
}

function wordsView(result: Result) {
  if (!result.roller) return nothing;
  if (noRow(result)) return html`<p class="rb-words">${noRow(result)}</p>`;
  const [first, ...rest] = merged(result.pieces ?? [{ text: result.text }]);
  const name = mild(result.name ?? "");
  const text = mild(first.text);
  const lead = isPlain(first) && text.startsWith(name) && name.length <= LONGEST_NAME ? name : "";
  return html`
    <p class="rb-words"><strong>${lead}</strong>${lead ? text.slice(lead.length) : pieceView(first)}${rest.map(
      pieceView,
    )}</p>
    ${result.clamped ? html`<p class="rb-note">${say("result.clamped", { total: figure(result.total) })}</p>` : nothing}
  `;
}

const isPlain = ({ dice, url }: Piece) => !dice && url === undefined;

/** With each run of plain text as one piece, so that a milder phrase is found across them. */
function merged(pieces: Piece[]): Piece[] {
  const runs: Piece[] = [];
  for (const piece of pieces) {
    if (runs.length && isPlain(piece) && isPlain(runs.at(-1)!)) runs.at(-1)!.text += piece.text;
    else runs.push({ ...piece });
  }
  return runs;
}
