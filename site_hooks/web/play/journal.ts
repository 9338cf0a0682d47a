/** The journal: reading it, adding notes, and taking it away as Markdown. */
import { html, nothing } from "lit-html";
import { button, copyText, toggle } from "../components/index.ts";
import { ask } from "../engine/index.ts";
import type { Entry } from "../saves/data.ts";
import { download } from "../saves/files.ts";
import { say } from "../words.ts";
import { entryForm, gameSheet } from "./controls.ts";
import type { Session } from "./session.ts";
import { entriesView, standing } from "./story.ts";

const PAGE = 30;

export function openJournal(session: Session): void {
  const save = session.save!;
  let entries: Entry[] = [];
  let wanted = 0;
  let arithmetic = true;

  const read = (more: number) => session.run(async () => entries = await save.journal(wanted += more));
  const addNote = async (text: string, form: HTMLFormElement) => {
    await session.tap({ kind: "note", text });
    if (!session.error) form.reset();
    read(1);
  };
  const asMarkdown = (use: (text: string) => void) =>
    session.run(async () => {
      const request = { name: save.record.name, arithmetic, secrets: !session.screen!.player_view };
      use(await ask<string>({ op: "journal", journal: await save.journal(), ...request }));
    });
  const note = html`<textarea class="rb-field" rows="2" required aria-label=${say("journal.note")} placeholder=${
    say("journal.note")
  }></textarea>`;

  const sheet = gameSheet(session, say("play.journal"), () =>
    html`
      <div class="rb-journal" tabindex="0" role="log" aria-label=${say("play.journal")}>
        <div>
          ${entries[0]?.number > 1 ? button(say("journal.earlier"), () => read(PAGE), "quiet") : nothing}
          ${entries.length
            ? entriesView(standing(entries, session.screen!.player_view))
            : html`<p>${say("journal.empty")}</p>`}
        </div>
      </div>
      ${entryForm(note, say("journal.add"), addNote)}
      <div class="rb-row">
        ${button(say("journal.copy"), () => asMarkdown(copyText))}
        ${button(say("journal.save"), () => asMarkdown((text) => download(save.record.name, "md", text)))}
        ${toggle(say("journal.arithmetic"), arithmetic, (on) => {
          arithmetic = on;
          sheet.redraw();
        })}
      </div>
    `);
  read(PAGE);
}
