/** A walkthrough's bar, and the dialogs behind its last button. On a Play screen it is the page's only bar. */
import { html, nothing, type TemplateResult } from "lit-html";
import { button, toggle, toolButton } from "../components/index.ts";
import { playerView } from "../saves/viewer.ts";
import { say } from "../words.ts";
import { hasBooks, openBooks } from "./books.ts";
import { openCharacterSheet } from "./character-sheet.ts";
import { gameSheet, offerOverrule } from "./controls.ts";
import type { Screen } from "./data.ts";
import { openEditor } from "./editor.ts";
import { backUp, backupNote, openGames } from "./games.ts";
import { openJournal } from "./journal.ts";
import { dueViews } from "./panels.ts";
import type { Session } from "./session.ts";
import { share } from "./sharing.ts";

/** What other parts of the page add to the More dialog. */
export const moreViews: ((session: Session) => unknown)[] = [];

export function toolbarView(session: Session, screen: Screen, framed: boolean): TemplateResult {
  const { doing } = screen;
  const tool = (name: Parameters<typeof toolButton>[0]["name"], label: string, onTap: () => unknown, off = false) =>
    toolButton({ name, label, onTap, off });
  const act = (kind: string) => () => session.act({ kind });
  const cancel = () => {
    if (!doing!.no_cancel) return session.act({ kind: "cancel" });
    offerOverrule(session, say("play.cancel"), doing!.no_cancel, () => session.act({ kind: "cancel", override: true }));
  };
  const ownTool = screen.sheet
    ? tool("sheet", say("sheet.title"), () => openCharacterSheet(session))
    : tool("settings", say("play.edit"), () => openEditor(session), !screen.gm);
  // Redo and Reroll never both apply, and Cancel takes the place of the sheet, which a tap on the name also opens.
  return html`
    <div class="rb-tools" role="group" aria-label=${say("play.tools")}>
      ${tool("undo", say("play.undo"), () => session.tap({ kind: "undo" }), !screen.undo)}
      ${screen.reroll
        ? tool("shuffle", say("play.reroll"), act("reroll"))
        : tool("redo", say("play.redo"), act("redo"), !screen.redo)}
      ${doing ? tool("close", say("play.cancel"), cancel) : ownTool}
      ${framed ? tool("dice", say("foot.dice"), () => document.dispatchEvent(new Event("rollbook:tools"))) : nothing}
      ${tool("journal", say("play.journal"), () => openJournal(session))}
      ${tool("more", say("play.more"), () => openMore(session))}
    </div>
  `;
}

function openMore(session: Session): void {
  const setting = (kind: "real_dice" | "player_view", on: boolean) =>
    toggle(say(`play.${kind}`), on, (on) => session.tap({ kind, on }));
  gameSheet(session, () => session.name, () => {
    const screen = session.screen!;
    const { device } = session;
    const hidden = !!playerView();
    const me = screen.party.find((member) => member.id === screen.active);
    const item = (shown: unknown, label: string, onTap: (label: string) => unknown) =>
      shown ? button(label, () => onTap(label)) : nothing;
    return html`
      <div class="rb-menu rb-menu--list">
        ${item(hasBooks(screen), say("play.books"), () => openBooks(session))}
        ${item(screen.gm, say("play.edit_all"), () => openEditor(session))}
        ${item(device && !hidden, say("play.games"), () => openGames(session))}
        ${item(device && screen.gm && screen.handout, screen.handout, (title) => share(session, "place", title))}
        ${item(
          device && me,
          say("handover.send", { name: me?.name ?? "" }),
          (title) => share(session, "character", title),
        )}
        ${item(device, say("play.end"), () => endTheEvening(session))} ${moreViews.map((view) => view(session))}
      </div>
      <div class="rb-options">
        ${device && (hidden || screen.player_view !== null) ? setting("player_view", hidden) : nothing}
        ${setting("real_dice", screen.real_dice)}
      </div>
      ${device?.save?.record.game ? html`<p class="rb-note">${backupNote(session)}</p>` : nothing}
    `;
  });
}

function endTheEvening(session: Session): void {
  gameSheet(session, say("play.end"), () =>
    html`
      ${dueViews(session.screen!.panels)}
      <p>${say(session.screen!.gm ? "play.end_why" : "play.end_as_player")}</p>
      <p class="rb-note">${backupNote(session)}</p>
      <div class="rb-options">${button(say("play.back_up"), () => backUp(session), "main")}</div>
    `);
}
