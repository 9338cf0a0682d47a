/** The list of games: starting, naming, switching, deleting, exporting and importing. */
import { html, nothing } from "lit-html";
import { button, tell } from "../components/index.ts";
import { ask } from "../engine/index.ts";
import { config } from "../config.ts";
import type { GameFile } from "../saves/data.ts";
import { erase, type GameRecord, listGames, relabel } from "../saves/database.ts";
import { exportGame, readFile } from "../saves/files.ts";
import { Save } from "../saves/save.ts";
import { say } from "../words.ts";
import { entryForm, gameSheet, offer, textField } from "./controls.ts";
import { offerParcel } from "./handover.ts";
import { type Session, sessionOf } from "./session.ts";

export function day(time: string): string {
  return new Date(time).toLocaleDateString(document.documentElement.lang || undefined, { dateStyle: "medium" });
}

export function backUp(session: Session): Promise<void> {
  return session.run(async () => {
    const { record } = session.save!;
    if (!record.game) throw new Error(say("games.nothing"));
    await exportGame(session.save!);
    record.backedUp = new Date().toISOString();
    if (!session.notSaved) await relabel(record.id, { backedUp: record.backedUp });
  });
}

export function openGames(session: Session): void {
  let games: GameRecord[] = [];
  const list = async () => games = (await listGames()).filter((game) => game.system === session.system);
  const change = (job: () => Promise<unknown>) => session.run(() => job().then(list)).then(() => session.refresh());

  const play = async (save: Save) => {
    await sessionOf(save.record.system).open(save);
    sheet.close();
  };
  /** A name that no other game has, so that an import is never taken for the game that it came from. */
  const unused = (name: string, count = 1): string => {
    const numbered = count === 1 ? name : `${name} (${count})`;
    return games.some((game) => game.name === numbered) ? unused(name, count + 1) : numbered;
  };
  const begin = async (name: string) => {
    const save = Save.blank(session.system, unused(name.trim() || say("games.first")));
    await play(save);
    if (session.save === save) session.tap({ kind: "real_dice", on: false });
  };
  const bringIn = (read: () => ReturnType<typeof readFile>) =>
    session.run(async () => {
      session.error = "";
      const file = await read();
      if ("parcel" in file) return offerParcel(file);
      play(Save.from(file, unused(file.name))).then(() => {
        if (file.system !== session.system) tell(say("games.other_system", { system: file.system }));
        else if (file.book !== config.id) tell(say("games.other_book"));
      });
    });
  const chooseFile = ({ target }: { target: HTMLInputElement }) => {
    const [file] = target.files!;
    if (file) bringIn(() => readFile(file.stream())).then(() => target.value = "");
  };
  const prepared = (name: string) => {
    const read = () => ask<GameFile>({ op: "read", system: session.system, prepared: name });
    return button(say("games.prepared", { name }), () => bringIn(read));
  };

  const gameView = (game: GameRecord) => {
    const picked = game.id === session.save?.record.id;
    return offer({ label: game.name, price: day(game.played), picked }, () => play(new Save(game)));
  };
  const removedView = ({ id, name }: GameRecord) =>
    html`
      <div>
        <span>${name}</span>
        ${button(say("games.restore"), () => change(() => relabel(id, { removed: false })))}
        ${button(say("games.erase"), () =>
          confirm(say("games.erase_sure", { name })) && change(() => erase(id)), "quiet")}
      </div>
    `;
  const currentView = ({ id, name }: GameRecord) =>
    html`
      <p class="rb-label">${say("games.this")}</p>
      <div class="rb-row">
        <input class="rb-field" required aria-label=${say("games.name")} .value=${name}
          @change=${({ target }: { target: HTMLInputElement }) =>
            change(() => relabel(id, { name: target.value.trim() || name }))}>
        ${button(say("games.export"), () => backUp(session))}
        ${button(say("games.delete"), () => change(() => relabel(id, { removed: true })), "quiet")}
      </div>
    `;

  const sheet = gameSheet(session, say("play.games"), () => {
    const removed = games.filter((game) => game.removed);
    return html`
      <div class="rb-options">${games.filter((game) => !game.removed).map(gameView)}</div>
      ${session.save?.record.game ? currentView(session.save.record) : nothing}
      <p class="rb-label">${say("games.another")}</p>
      ${entryForm(textField(say("games.new_name")), say("games.new"), begin)}
      <div class="rb-options">
        ${session.screen?.prepared.map(prepared)}
        <label class="rb-button">${say(
          "games.import",
        )}<input class="rb-unseen" type="file" @change=${chooseFile}></label>
      </div>
      ${removed.length
        ? html`
          <p class="rb-label">${say("games.removed")}</p>
          <div class="rb-fields">${removed.map(removedView)}</div>
        `
        : nothing}
    `;
  });
  session.run(list);
}
