/** The bar of characters, and the sheet in which they are added and named. */
import { html, type TemplateResult } from "lit-html";
import { button, iconButton, isDoubleTap, mild } from "../components/index.ts";
import { say } from "../words.ts";
import { entryForm, gameSheet, textField } from "./controls.ts";
import type { Screen } from "./data.ts";
import { openEditor } from "./editor.ts";
import type { Session } from "./session.ts";

export function partyView(session: Session, screen: Screen): TemplateResult {
  // A second tap on a name opens that character, unless it is half of a double tap.
  const choose = (event: Event, who: number) => {
    if (isDoubleTap(event) && who === screen.active) return;
    if (who !== screen.active) session.tap({ kind: "switch", who });
    else if (!screen.player_view) openEditor(session);
  };
  const member = ({ id, name, badge, doing }: Screen["party"][number]) =>
    html`
      <button type="button" class="rb-button" aria-pressed=${id === screen.active}
        @click=${(event: Event) => choose(event, id)}>
        ${nameView(name)}<small>${mild(doing && id !== screen.active ? `${doing}…` : badge)}</small>
      </button>
    `;
  return html`
    <div class="rb-party" role="group" aria-label=${say("play.party")}>
      ${screen.party.map(member)}
      ${iconButton({ name: "plus", label: say("play.add_character"), onTap: () => openParty(session) })}
    </div>
  `;
}

/** Where a name is cut short, a number at its end stays: it may be all that tells two apart. */
function nameView(name: string): TemplateResult {
  const [, stem, number] = name.match(/^(.*?)( \d{1,3})?$/s)!;
  return html`<span class="rb-name"><span>${stem}</span>${number}</span>`;
}

function openParty(session: Session): void {
  const add = (value: string) => sheet.close().then(() => session.tap({ kind: "add", path: ["party"], value }));
  const nameField = ({ name }: Screen["party"][number], seat: number) => {
    const rename = ({ target }: { target: HTMLInputElement }) =>
      session.tap({ kind: "set", path: ["party", seat, "name"], value: target.value.trim() || name });
    return html`
      <div>
        <input class="rb-field" aria-label=${say("game.character", { number: seat + 1 })} .value=${name}
          @change=${rename}>
        ${button(say("play.edit"), () => openEditor(session, ["party", seat]), "", !!session.screen!.player_view)}
      </div>
    `;
  };
  const sheet = gameSheet(session, say("play.party"), () =>
    html`
      <div class="rb-fields">${session.screen!.party.map(nameField)}</div>
      <div class="rb-options">${button(say("play.edit_party"), () => openEditor(session, ["party"]))}</div>
      <p class="rb-label">${say("play.add_character")}</p>
      ${entryForm(textField(say("editor.name")), say("editor.add"), add)}
    `);
}
