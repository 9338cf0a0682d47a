/** The games on this device: starting, naming, switching, deleting, exporting and importing. */
import { html, nothing } from "lit-html";
import { button, tell } from "../components/index.ts";
import { otherBooks } from "../components/storage.ts";
import { config } from "../config.ts";
import { ask } from "../engine/index.ts";
import type { GameFile } from "../saves/data.ts";
import { erase, type GameRecord, listGames, relabel, unusedName } from "../saves/database.ts";
import { exportGame, readFile } from "../saves/files.ts";
import { Save } from "../saves/save.ts";
import { storeViewer } from "../saves/viewer.ts";
import { say } from "../words.ts";
import { entryForm, gameSheet, offer, savedText, textField } from "./controls.ts";
import { holdTaps } from "./focus.ts";
import { type Session, sessionOf } from "./session.ts";
import { offerToReceive } from "./sharing.ts";

export function day(time: string): string {
  return new Date(time).toLocaleDateString(document.documentElement.lang || undefined, { dateStyle: "medium" });
}

export function backupNote(session: Session): string {
  const backedUp = session.device?.save?.record.backedUp;
  return backedUp ? say("games.backed_up", { day: day(backedUp) }) : say("games.no_backup");
}

export function backUp(session: Session): Promise<void> {
  return session.run(async () => {
    const save = session.device!.save;
    if (!save?.record.game) throw new Error(say("games.nothing"));
    await exportGame(save);
  });
}

export function renameGame(session: Session, text: string): Promise<void> {
  session.run(async () => {
    const { record } = session.device!.save!;
    record.name = text.trim() || record.name;
    if (record.revision) await relabel(record.id, { name: record.name });
  });
  // A game that has not begun is saved by this, with its name.
  return session.tap({ kind: "real_dice", on: session.screen!.real_dice });
}

function openGame(session: Session, save: Save): Promise<void> {
  return session.run(() => {
    Object.assign(session, { notice: "", error: "", recap: true, since: Infinity });
    return session.device!.open(save);
  });
}

/** Games of this system that other books on this origin hold: this book may have been one of them before a rename. */
async function gamesElsewhere(session: Session) {
  const lists = otherBooks().map(async (book) => (await listGames(book.store)).map((game) => ({ book, game })));
  return (await Promise.all(lists)).flat().filter(({ game }) =>
    game.game && !game.removed && session.device!.owns(game)
  );
}

export function openGames(session: Session): void {
  const device = session.device!;
  let all: GameRecord[] = [];
  let elsewhere: Awaited<ReturnType<typeof gamesElsewhere>> = [];
  let progress: number | undefined;
  const own = () => all.filter((game) => device.owns(game));
  const list = async () => all = await listGames();
  const change = (job: () => Promise<unknown>) => (event: Event) => {
    holdTaps((event.currentTarget as Element).closest(".rb-play")!);
    session.run(() => job().then(list));
    session.refresh();
  };
  const showProgress = (share?: number) => {
    progress = share;
    dialog.redraw();
  };

  const play = async (save: Save, into = session) => {
    await openGame(into, save);
    if (!into.error) dialog.close();
  };
  const begin = async (name: string) => {
    const save = Save.blank(session.system, unusedName(own(), name.trim() || say("games.first")));
    await play(save);
    if (device.save === save) session.tap({ kind: "real_dice", on: false });
  };
  const importGame = async (read: () => ReturnType<typeof readFile>) => {
    if (progress !== undefined) return;
    showProgress(0);
    let file: Awaited<ReturnType<typeof readFile>> | undefined;
    session.error = "";
    await session.run(async () => file = await read());
    if (file && "parcel" in file) return offerToReceive(file);
    if (file) {
      const save = Save.from(file, unusedName(own(), file.name));
      storeViewer(save.record.id, file.viewer ?? {});
      const into = sessionOf(file.system.includes("#") ? "book" : file.system);
      await play(save, into);
      if (into !== session) tell(say("games.other_system", { system: into.screen?.title ?? file.system }));
      else if (file.book && file.book !== config.id) tell(say("games.other_book"));
    }
    showProgress();
  };
  const chooseFile = ({ target }: { target: HTMLInputElement }) => {
    const [file] = target.files!;
    if (file) importGame(() => readFile(file.stream(), showProgress)).then(() => target.value = "");
  };
  const preparedView = (name: string) => {
    const read = () => ask<GameFile>({ op: "read", system: session.system, prepared: name });
    return button(say("games.prepared", { name }), () => importGame(read));
  };

  const gameView = (game: GameRecord) => {
    const picked = game.id === device.save?.record.id;
    const note = game.system.includes("#") ? game.system.split("#")[1].replaceAll("-", " ") : "";
    return offer(
      { label: game.name, price: day(game.played), note, picked },
      () => picked ? dialog.close() : play(new Save(game)),
    );
  };
  const removedView = ({ id, name }: GameRecord) =>
    html`
      <div>
        <span>${name}</span>
        ${button(say("games.restore"), change(() => relabel(id, { removed: false })))}
        ${button(
          say("games.erase"),
          change(async () => confirm(say("games.erase_sure", { name })) && await erase(id)),
          "quiet",
        )}
      </div>
    `;
  const currentView = ({ id, name }: GameRecord) =>
    html`
      <p class="rb-label">${say("games.this")} · ${backupNote(session)}</p>
      <div class="rb-row">
        ${savedText(say("games.name"), name, (name) => renameGame(session, name).then(() => session.run(list)))}
        ${button(say("games.export"), () => backUp(session))}
        ${button(say("games.delete"), change(() => relabel(id, { removed: true })), "quiet")}
      </div>
    `;
  const elsewhereView = ({ book, game }: typeof elsewhere[number]) => {
    const copy = async () => {
      const { journal, steps } = new Save(game, book.store);
      return { ...game, game: game.game!, book: config.id, journal: await journal.last(), steps: await steps.last() };
    };
    const from = [book.title, book.path, day(game.played)].filter(Boolean).join(" · ");
    return html`<div><span>${game.name}<small>${from}</small></span>${
      button(say("games.copy"), () => importGame(copy))
    }</div>`;
  };
  const otherSystemView = (game: GameRecord) =>
    html`
      <div>
        <span>${game.name}<small>${game.system.replace(/^book:/, "").replaceAll("-", " ")} · ${day(
          game.played,
        )}</small></span>
        ${button(say("games.save_file"), () => session.run(() => exportGame(new Save(game))))}
      </div>
    `;
  const section = (title: string, rows: unknown[]) =>
    rows.length
      ? html`
        <p class="rb-label">${title}</p>
        <div class="rb-fields">${rows}</div>
      `
      : nothing;

  const dialog = gameSheet(session, say("play.games"), () =>
    html`
      <div class="rb-options">${own().filter((game) => !game.removed).map(gameView)}</div>
      ${device.save?.record.game ? currentView(device.save.record) : nothing}
      <p class="rb-label">${say("games.another")}</p>
      ${entryForm(textField(say("games.new_name")), say("games.new"), begin)}
      <div class="rb-options">
        ${session.screen?.prepared.map(preparedView)}
        <label class="rb-button">${say(
          "games.import",
        )}<input class="rb-unseen" type="file" @change=${chooseFile}></label>
        ${progress === undefined
          ? nothing
          : html`<progress aria-label=${say("games.importing")} value=${progress}></progress>`}
      </div>
      ${section(say("games.elsewhere"), elsewhere.map(elsewhereView))}
      ${section(
        say("games.other_systems"),
        all.filter((game) => !device.owns(game) && !game.removed).map(otherSystemView),
      )}
      ${section(say("games.removed"), own().filter((game) => game.removed).map(removedView))}
    `);
  session.run(list);
  session.run(async () => elsewhere = await gamesElsewhere(session));
}
