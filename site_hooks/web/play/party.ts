/** The row of characters, and the dialog in which they are added and named. */
import { html, nothing, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { button, iconButton, isDoubleTap, mild } from "../components/index.ts";
import { say } from "../words.ts";
import { openCharacterSheet } from "./character-sheet.ts";
import { entryForm, gameSheet, savedText, textField } from "./controls.ts";
import type { Member, Screen } from "./data.ts";
import { openEditor } from "./editor.ts";
import type { Session } from "./session.ts";

/** Each character keeps a colour. Neighbours in this list are far apart on the colour wheel. */
const HUES = [12, 205, 135, 280, 42, 330, 175, 240];

export function partyView(session: Session, screen: Screen): TemplateResult {
  // A seat at a shared table plays one character.
  const seated = !session.device && !screen.gm;
  // A second tap on a name opens that character, unless it is half of a double tap.
  const choose = (event: Event, who: number) => {
    if (isDoubleTap(event) && who === screen.active) return;
    if (who === screen.active) openCharacterSheet(session);
    else if (!seated) session.tap({ kind: "switch", who });
  };
  const view = ({ id, name, badge, doing }: Member) =>
    html`
      <button type="button" class="rb-button rb-member" aria-pressed=${id === screen.active}
        aria-disabled=${seated && id !== screen.active || nothing}
        style="--hue: ${HUES[(id - 1) % HUES.length]}" @click=${(event: Event) => choose(event, id)}>
        ${nameView(name)}<small>${mild(doing && id !== screen.active ? `${doing}…` : badge)}</small>
      </button>
    `;
  return html`
    <div class="rb-party" role="group" aria-label=${say("play.party")} ?data-many=${screen.party.length > 4}>
      <div>${screen.party.map(view)}</div>
      ${seated
        ? nothing
        : iconButton({ name: "plus", label: say("play.add_character"), onTap: () => openParty(session) })}
    </div>
  `;
}

/** Where a name is cut short, a number at its end stays: it may be all that tells two apart. */
function nameView(name: string): TemplateResult {
  const [, stem, number] = name.match(/^(.*?)( \(?\d{1,3}\)?)?$/s)!;
  return html`<span class="rb-name"><span>${stem}</span>${number}</span>`;
}

export function renameMember(session: Session, member: Member, name: string): Promise<void> {
  const place = session.screen!.party.findIndex(({ id }) => id === member.id);
  return session.tap({ kind: "set", path: ["party", place, "name"], value: name.trim() || member.name });
}

function openParty(session: Session): void {
  const add = (value: string) => dialog.close().then(() => session.act({ kind: "add", path: ["party"], value }));
  const edit = async ({ id }: Member) => {
    await session.tap({ kind: "switch", who: id });
    if (!session.error) openCharacterSheet(session, true);
  };
  const row = (member: Member, place: number) =>
    html`
      <div>
        ${savedText(say("game.character", { number: place + 1 }), member.name, (name) =>
          renameMember(session, member, name))}
        ${button(say("play.edit"), () =>
          edit(member))}
      </div>
    `;
  const dialog = gameSheet(session, say("play.party"), () => {
    const { party, gm } = session.screen!;
    const remove = button(say("play.edit_party"), () => openEditor(session, ["party"]));
    return html`
      <div class="rb-fields">${repeat(party, ({ id }) => id, row)}</div>
      ${gm && party.length > 1 ? html`<div class="rb-options">${remove}</div>` : nothing}
      <p class="rb-label">${say("play.add_character")}</p>
      ${entryForm(textField(say("editor.name")), say("editor.add"), add)}
    `;
  });
}
