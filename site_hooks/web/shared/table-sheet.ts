/** The dialog of a shared table: its rolls, and for the GM its seats and controls. */
import { html, nothing, type TemplateResult } from "lit-html";
import { button, openSheet, orTell, type Sheet } from "../components/index.ts";
import type { Entry } from "../saves/data.ts";
import { say } from "../words.ts";
import { feedView, showEveryone } from "./feed.ts";
import { current, leave, listeners, redraw, thisPage } from "./joining.ts";
import type { Seat } from "./messages.ts";
import type { SharedTable } from "./table.ts";
import { openTakeHome } from "./take-home.ts";

/** The feed has the rolls among this many of the journal's last entries. */
const FEED_ENTRIES = 60;

export function seatName({ view }: SharedTable, { who, name }: Seat): string {
  return view!.lobby.characters.find(({ id }) => id === who)?.name ?? (name || say("table.player"));
}

/** A sheet that is drawn again whenever the table changes. */
export function liveSheet(title: string, view: () => unknown): Sheet {
  return openSheet(title, () => html`<div class="rb-play rb-table-sheet">${view()}</div>`, listeners);
}

export function openTableSheet(table: SharedTable): void {
  const entries = new Map<number, Entry>();
  const closing = (work: () => unknown) => orTell(() => sheet.close().then(work));
  const invite = () => {
    current.inviting = true;
    redraw();
  };
  const close = () => confirm(say("table.close_sure")) && table.change({ kind: "close" });
  const sheet = liveSheet(table.view!.name, () => {
    const { gm, closed, seats, view } = table.view!;
    for (const entry of view?.recent ?? []) entries.set(entry.number, entry);
    const running = gm && !closed;
    const item = (shown: boolean, label: string, onTap: () => unknown) => shown ? button(label, onTap) : nothing;
    return html`
      <div class="rb-menu rb-menu--list">
        ${item(running, say("table.invite"), closing(invite))}
        ${item(
          running,
          say("table.show_page"),
          closing(() => showEveryone(table, { page: thisPage() + location.hash })),
        )}
        ${button(say("home.title"), openTakeHome)}
        ${item(!gm && !closed, say("table.stand_up"), closing(() => table.change({ kind: "free" })))}
        ${item(!running, say("table.leave"), closing(leave))} ${item(running, say("table.close"), closing(close))}
      </div>
      ${running && seats!.length
        ? html`
          <h3>${say("table.seats")}</h3>
          <div class="rb-fields">${seats!.map((seat) => seatView(table, seat))}</div>
        `
        : nothing}
      <h3>${say("table.rolls")}</h3>
      ${feedView(table, [...entries.values()].sort((a, b) => a.number - b.number))}
    `;
  });
  table.journal(FEED_ENTRIES).then((journal) => {
    for (const entry of journal.entries) entries.set(entry.number, entry);
    sheet.redraw();
  }, () => {});
}

function seatView(table: SharedTable, seat: Seat): TemplateResult {
  const name = seatName(table, seat);
  // The next seat slides under the finger, and must not take the second half of a double tap.
  const free = (event: MouseEvent) => event.detail > 1 || orTell(() => table.change({ kind: "free", seat: seat.id }))();
  return html`
    <div>
      <span>${name} <small class="rb-note">${say(seat.present ? "table.present" : "table.away")}</small></span>
      <button type="button" class="rb-button" aria-label="${say("table.free")}: ${name}" @click=${free}>${say(
        "table.free",
      )}</button>
    </div>
  `;
}
