/** The journal: reading it, adding notes, revealing what the GM did, and taking it away as Markdown. */
import { html, nothing } from "lit-html";
import { button, copyText, mild, toggle } from "../components/index.ts";
import type { Entry } from "../saves/data.ts";
import { download } from "../saves/files.ts";
import { say } from "../words.ts";
import { entryForm, gameSheet } from "./controls.ts";
import { entriesView } from "./entries.ts";
import { day } from "./games.ts";
import type { Session } from "./session.ts";

const PAGE = 30;

/** Runs of entries under the game's own day, month or visit, or else under their date. */
function byPeriod(entries: Entry[]): [heading: string, entries: Entry[]][] {
  const runs: [string, Entry[]][] = [];
  for (const entry of entries.filter((entry) => !entry.undone)) {
    const heading = entry.when || (entry.at && day(entry.at));
    if (runs.at(-1)?.[0] !== heading) runs.push([heading, []]);
    runs.at(-1)![1].push(entry);
  }
  return runs;
}

export function openJournal(session: Session): void {
  let journal: { entries: Entry[]; earlier: boolean } | undefined;
  let wanted = 0;
  let arithmetic = true;

  const read = (more: number) => session.run(async () => journal = await session.source.journal(wanted += more));
  const addNote = async (text: string, form: HTMLFormElement) => {
    await session.act({ kind: "note", text });
    if (!session.error) form.reset();
    read(1);
  };
  const revealView = (entry: Entry) => {
    const reveal = () => session.act({ kind: "reveal", entry }).then(() => read(0));
    if (!session.screen!.gm || !entry.lines.some((line) => line.secret)) return nothing;
    return html`<p class="rb-secret">${say("journal.hidden")} ${button(say("journal.reveal"), reveal, "quiet")}</p>`;
  };
  const asMarkdown = (use: (text: string) => void) =>
    session.run(async () => use(await session.source.journalAsMarkdown(arithmetic)));
  const label = say("journal.note");
  const note = html`<textarea class="rb-field" rows="2" required aria-label=${label} placeholder=${label}></textarea>`;
  const periodView = ([heading, entries]: [string, Entry[]]) =>
    html`<section>${heading ? html`<h3>${mild(heading)}</h3>` : nothing}${entriesView(entries, revealView)}</section>`;

  const dialog = gameSheet(session, say("play.journal"), () =>
    html`
      <div class="rb-journal" tabindex="0" role="log" aria-label=${say("play.journal")}>
        <div>
          ${journal?.earlier ? button(say("journal.earlier"), () => read(PAGE), "quiet") : nothing}
          ${journal?.entries.length
            ? byPeriod(journal.entries).map(periodView)
            : html`<p>${say(journal ? "journal.empty" : "play.waiting")}</p>`}
        </div>
      </div>
      ${entryForm(note, say("journal.add"), addNote)}
      <div class="rb-row">
        ${button(say("journal.copy"), () => asMarkdown(copyText))}
        ${button(say("journal.save"), () => asMarkdown((text) => download(session.name, "md", text)))}
        ${toggle(say("journal.arithmetic"), arithmetic, (on) => {
          arithmetic = on;
          dialog.redraw();
        })}
      </div>
    `);
  read(PAGE);
}
