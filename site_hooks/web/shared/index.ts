/** All that a page does only under `rollbook host`: shared tables, keeping the book, and taking it home. */
import { html, nothing } from "lit-html";
import { button } from "../components/index.ts";
import { change } from "../offline/state.ts";
import { onPage } from "../page.ts";
import type { Session } from "../play/session.ts";
import { moreViews } from "../play/toolbar.ts";
import { playerView } from "../saves/viewer.ts";
import { say } from "../words.ts";
import { drawBar, mountBar } from "./bar.ts";
import { current, followLink, listeners, openTable } from "./joining.ts";
import { keepBook } from "./keeping.ts";
import { watchLaptop } from "./laptop.ts";
import { openTableSheet } from "./table-sheet.ts";
import { gamesPage, openTakeHome } from "./take-home.ts";

/** Before tables and walkthroughs start, so that a tap from before a reload goes to the table. */
export function rejoin(): void {
  change({ takeHome: openTakeHome });
  followLink();
}

export function start(): void {
  listeners.add(drawBar);
  moreViews.push(moreView);
  addEventListener("hashchange", followLink);
  onPage(() => {
    followLink();
    mountBar();
  });
  watchLaptop();
  keepBook();
  if (location.href === gamesPage.href) openTakeHome();
}

function moreView(session: Session) {
  const { table } = current;
  const home = button(say("home.title"), openTakeHome);
  if (table) {
    return html`${session.source === table ? button(say("table.title"), () => openTableSheet(table)) : nothing}${home}`;
  }
  const offer = (label: string, prepared?: string) =>
    button(label, (event) => {
      (event.target as Element).closest("dialog")!.close();
      openTable(session, prepared);
    });
  const prepared = session.screen!.prepared.map((name) => offer(say("table.open_prepared", { name }), name));
  return html`${playerView() ? nothing : [offer(say("table.open")), ...prepared]}${home}`;
}
