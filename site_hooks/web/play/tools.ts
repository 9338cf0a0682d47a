/** The bar under a walkthrough, and the sheets behind its last button. */
import { html, nothing, type TemplateResult } from "lit-html";
import { button, toggle } from "../components/index.ts";
import { say } from "../words.ts";
import { gameSheet } from "./controls.ts";
import type { Screen } from "./data.ts";
import { openEditor } from "./editor.ts";
import { backUp, day, openGames } from "./games.ts";
import { handOver } from "./handover.ts";
import { openJournal } from "./journal.ts";
import { booksView, dueViews } from "./panels.ts";
import type { Session } from "./session.ts";

export function toolsView(session: Session, screen: Screen): TemplateResult {
  const tap = (kind: string) => () => session.tap({ kind });
  // Redo and Reroll never both apply, and Cancel takes the place of Edit, so five buttons are enough.
  return html`
    <div class="rb-tools">
      ${button(say("play.undo"), tap("undo"), "quiet", !screen.undo)}
      ${screen.reroll
        ? button(say("play.reroll"), tap("reroll"), "quiet")
        : button(say("play.redo"), tap("redo"), "quiet", !screen.redo)}
      ${screen.doing ? button(say("play.cancel"), tap("cancel"), "quiet") : editButton(session, screen, "quiet")}
      ${button(say("play.journal"), () => openJournal(session), "quiet")}
      ${button(say("play.more"), () => openMore(session), "quiet")}
    </div>
  `;
}

function editButton(session: Session, screen: Screen, look: "" | "quiet") {
  return button(say("play.edit"), () => openEditor(session), look, !!screen.player_view);
}

export function backupNote(session: Session): string {
  const { backedUp } = session.save!.record;
  return backedUp ? say("games.backed_up", { day: day(backedUp) }) : say("games.no_backup");
}

function openMore(session: Session): void {
  const setting = (kind: "real_dice" | "player_view") => {
    const on = session.screen![kind];
    return on === null ? nothing : toggle(say(`play.${kind}`), on, (on) => session.tap({ kind, on }));
  };
  const openBooks = () => gameSheet(session, say("play.books"), () => booksView(session.screen!.panels));
  gameSheet(session, say("play.more"), () => {
    const screen = session.screen!;
    const me = screen.party.find((member) => member.id === screen.active);
    const sendMe = me && say("handover.send", { name: me.name });
    return html`
      <div class="rb-options">
        ${screen.panels.some((panel) => panel.kind !== "due") ? button(say("play.books"), openBooks) : nothing}
        ${button(say("play.games"), () => openGames(session))} ${editButton(session, screen, "")}
        ${screen.handout ? button(screen.handout, () => handOver(session, "place", screen.handout)) : nothing}
        ${sendMe ? button(sendMe, () => handOver(session, "character", sendMe)) : nothing}
        ${button(say("play.end"), () => endTheEvening(session))}
        ${setting("player_view")} ${setting("real_dice")}
      </div>
    `;
  });
}

function endTheEvening(session: Session): void {
  gameSheet(session, say("play.end"), () =>
    html`
      ${dueViews(session.screen!.panels)}
      <p>${say("play.end_why")}</p>
      <p class="rb-note">${backupNote(session)}</p>
      <div class="rb-options">${button(say("play.back_up"), () => backUp(session), "main")}</div>
    `);
}
