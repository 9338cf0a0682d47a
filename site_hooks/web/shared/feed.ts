/** The table's rolls as they happen, and what the GM shows to everyone. */
import { html, nothing, render, type TemplateResult } from "lit-html";
import { button, element, iconButton, openSheet, orTell, tell } from "../components/index.ts";
import { siteUrl } from "../config.ts";
import { goTo } from "../page.ts";
import { linesView } from "../play/entries.ts";
import type { Entry } from "../saves/data.ts";
import { say } from "../words.ts";
import type { Shown } from "./messages.ts";
import type { SharedTable } from "./table.ts";

const SHOWN_MS = 6000;

/** The newest roll, over any page. */
export const newestRoll = element("rb-play rb-table-roll");
newestRoll.setAttribute("role", "status");
let hiding: ReturnType<typeof setTimeout> | undefined;

/** A roll on a table or in the tray. Those of a walkthrough have titles. */
const isRoll = (entry: Entry) => !entry.undone && entry.lines.every((line) => line.result && !line.title);
const isHidden = (entry: Entry) => entry.lines.some((line) => line.secret);

export function announceRolls({ view, rolling }: SharedTable, before: Entry[]): void {
  const { recent } = view!.view!;
  const entry = recent.filter(isRoll).findLast(({ number }) => !before.some((known) => known.number === number));
  // A Play screen tells the same in its story, and one's own roll stands beside its table.
  if (!entry || document.querySelector("[data-framed]") || rolling) return;
  const hide = () => render(nothing, newestRoll);
  render(
    html`<div>${rollView(entry)}${iconButton({ name: "close", label: say("sheet.close"), onTap: hide })}</div>`,
    newestRoll,
  );
  clearTimeout(hiding);
  hiding = setTimeout(hide, SHOWN_MS);
}

const rollView = (entry: Entry) => linesView({ ...entry, who: entry.who || say("table.gm") });

/** The latest rolls, newest first. */
export function feedView(table: SharedTable, entries: Entry[]): TemplateResult {
  const rolls = entries.filter(isRoll).reverse();
  const view = (entry: Entry) => html`<li>${rollView(entry)}${gmControls(table, entry)}</li>`;
  return rolls.length
    ? html`<ul class="rb-table-feed">${rolls.map(view)}</ul>`
    : html`<p class="rb-note">${say("table.no_rolls")}</p>`;
}

function gmControls(table: SharedTable, entry: Entry) {
  if (!table.view!.gm || table.view!.closed) return nothing;
  const reveal = () => table.change({ kind: "tap", tap: { kind: "reveal", number: entry.number } });
  const show = async () => {
    if (isHidden(entry)) await reveal();
    await showEveryone(table, { entry: entry.number });
  };
  return html`
    <p class="rb-secret">
      ${isHidden(entry)
        ? html`${say("journal.hidden")} ${button(say("journal.reveal"), orTell(reveal), "quiet")}`
        : nothing}
      ${button(say("table.show_result"), orTell(show), "quiet")}
    </p>
  `;
}

export async function showEveryone(table: SharedTable, what: { page: string } | { entry: number }): Promise<void> {
  await table.ask({ kind: "show", ...what });
  tell(say("table.shown"));
}

export function showToPlayer({ page, entry }: Shown): void {
  if (entry) return void openSheet(say("table.gm_shows"), () => html`<div class="rb-play">${rollView(entry)}</div>`);
  tell(say("table.gm_shows"));
  goTo(siteUrl(page!).href);
}
