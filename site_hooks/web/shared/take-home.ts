/** What a phone takes away from the laptop: its games as files, the book as a zip, and links into the published book. */
import { html, nothing, type TemplateResult } from "lit-html";
import { button, orTell, tell } from "../components/index.ts";
import { config, siteUrl } from "../config.ts";
import { isRunning } from "../engine/index.ts";
import { state } from "../offline/state.ts";
import { goTo } from "../page.ts";
import { sessionOf } from "../play/session.ts";
import { MARK, playOnDevice } from "../play/sharing.ts";
import type { GameFile } from "../saves/data.ts";
import { type GameRecord, listGames } from "../saves/database.ts";
import { download, exportStoredGame, packLink, readFile } from "../saves/files.ts";
import { say } from "../words.ts";
import { current, leave, thisPage } from "./joining.ts";
import { liveSheet } from "./table-sheet.ts";
import type { SharedTable } from "./table.ts";

/** Firefox opens no longer address. */
const LONGEST_LINK = 1_000_000;

export const gamesPage = siteUrl("./?games");

/** From the host if it is there, and else from this phone's own copy. */
async function gameText(table: SharedTable): Promise<string> {
  const exported = await table.ask<{ text: string }>({ kind: "export" }).catch(() => undefined);
  const text = exported?.text ?? await current.copy?.text();
  if (!text) throw new Error(say("home.no_copy"));
  return text;
}

async function publishedLink(table: SharedTable): Promise<string> {
  const link = new URL(`./${table.member.page}`, config.home).href + MARK + await packLink(await gameText(table));
  if (link.length > LONGEST_LINK) throw new Error(say("home.too_long"));
  return link;
}

/** The game becomes one of this phone's own. A GM's table is closed, so that it does not go on in two places. */
async function carryOn(table: SharedTable): Promise<void> {
  const { gm, closed, system } = table.view!;
  if (!table.live && !isRunning()) throw new Error(say("home.no_engine"));
  if (gm && !closed && table.live) {
    if (!confirm(say("table.close_sure"))) return;
    await table.change({ kind: "close" });
  }
  const file = await readFile(new Blob([await gameText(table)]).stream()) as GameFile;
  const session = sessionOf(system);
  leave();
  await session.run(() => playOnDevice(session, file));
  if (thisPage() !== table.member.page) goTo(siteUrl(table.member.page!).href);
}

export function openTakeHome(): void {
  const table = current.table?.view?.view ? current.table : undefined;
  const published = /^https?:/.test(config.home);
  let games: GameRecord[] = [];
  let link = "";
  let linked = -1;
  let noLink = "";

  const tableView = (table: SharedTable): TemplateResult => {
    const { name, revision, gm } = table.view!;
    if (published && linked !== revision) {
      linked = revision;
      publishedLink(table).then((made) => link = made, (error) => noLink = error.message).then(() => sheet.redraw());
    }
    const save = async () => download(name, "rollbook.json", await gameText(table));
    return html`
      <h3>${name}</h3>
      <p class="rb-note">${say(gm ? "home.as_gm" : "home.as_player")} ${noLink}</p>
      <div class="rb-options">
        ${button(say("home.file"), orTell(save), "main")}
        ${link
          ? html`<a class="rb-button" href=${link} target="_blank" rel="noopener">${say("home.link")}</a>`
          : nothing}
        ${button(say("home.carry_on"), orTell(() => sheet.close().then(() => carryOn(table))))}
      </div>
    `;
  };
  const exportView = ({ id, name }: GameRecord) =>
    button(say("offline.export", { name }), orTell(() => exportStoredGame(id)));
  const sheet = liveSheet(say("home.title"), () => {
    const gone = table ? !table.live : state.laptopGone;
    return html`
      ${table ? tableView(table) : nothing}
      ${games.length
        ? html`
          <h3>${say("home.own_games")}</h3>
          <div class="rb-options">${games.map(exportView)}</div>
        `
        : nothing}
      <h3>${say("home.book")}</h3>
      <p class="rb-note">${say(gone ? "home.no_zip" : "home.zip_how")} ${say("home.later", {
        address: gamesPage.href,
      })}</p>
      <div class="rb-options">
        ${gone
          ? nothing
          : html`<a class="rb-button" href=${siteUrl("rollbook/book.zip").href} download="${config.title}.zip">${
            say("home.zip")
          }</a>`}
        ${published && !link
          ? html`<a class="rb-button" href=${config.home} target="_blank" rel="noopener">${say("home.published")}</a>`
          : nothing}
      </div>
    `;
  });
  listGames().then((all) => {
    games = all.filter(({ game, removed }) => game && !removed);
    sheet.redraw();
  }, (error) => tell(error.message));
}
