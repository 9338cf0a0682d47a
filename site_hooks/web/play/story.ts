/** What has just happened, above the question. On a Play screen, earlier entries are a scroll away. */
import { html, nothing, type TemplateResult } from "lit-html";
import { button, mild } from "../components/index.ts";
import { otherBooks } from "../components/storage.ts";
import { playerView } from "../saves/viewer.ts";
import { say } from "../words.ts";
import { entryForm, textField } from "./controls.ts";
import type { Screen } from "./data.ts";
import { entriesView, linesView } from "./entries.ts";
import { openGames, renameGame } from "./games.ts";
import { renameMember } from "./party.ts";
import type { Session } from "./session.ts";

/** Beside a rule, no more entries than this are shown. */
const BESIDE_A_RULE = 3;

export function storyView(session: Session, screen: Screen, framed: boolean): TemplateResult {
  const { doing } = screen;
  const entries = session.recent.filter((entry) => !entry.undone);
  const unseen = entries.filter((entry) => entry.number > session.since);
  const fresh = unseen.length || doing ? unseen : entries.slice(-1);
  const earlier = entries.filter((entry) => !fresh.includes(entry));
  // An action that has just saved its first part would show its title again, with nothing under it.
  const last = framed ? entries.at(-1) : fresh.at(-1);
  const goesOn = doing && !doing.lines.length && last?.title === doing.title && last.who === doing.who;
  const recap = session.recap && entries.length > 0;
  return html`
    <div class="rb-story">
      <div tabindex=${framed ? 0 : nothing} role="group" aria-label=${say("play.story")}>
        <div>
          ${framed
            ? html`
              <div class="rb-earlier">
                <div>${entriesView(earlier)}</div>
              </div>
            `
            : nothing}
          ${framed && !entries.length && !doing ? welcomeView(session, screen) : nothing}
          <div aria-live="polite">
            ${entriesView(framed ? fresh : fresh.slice(-BESIDE_A_RULE))} ${doing && !goesOn
              ? linesView(doing)
              : nothing}
          </div>
          ${recap ? html`<p class="rb-recap">${say("play.recap")}</p>` : nothing}
        </div>
      </div>
    </div>
  `;
}

/** A new game asks for a name: its first character's, or with no party its own. Play need not wait for it. */
function welcomeView(session: Session, screen: Screen): TemplateResult {
  const [first] = screen.party;
  const unnamed = first ? !first.named : session.device && session.name === say("games.first");
  const question = say(first ? "play.name_character" : "play.name_game");
  const name = (text: string) =>
    text.trim() && (first ? renameMember(session, first, text) : renameGame(session, text));
  const lost = session.device && !playerView() && otherBooks().length > 0;
  return html`
    <div class="rb-welcome">
      <strong>${mild(screen.title)}</strong>
      ${unnamed ? entryForm(textField(question), say("play.name_it"), name) : nothing}
      ${lost ? button(say("games.look_elsewhere"), () => openGames(session), "quiet") : nothing}
    </div>
  `;
}
