/** The game of one system that this device holds: the engine in the worker answers each tap, which is then saved. */
import { readLocal, writeLocal } from "../components/index.ts";
import { config } from "../config.ts";
import { ask } from "../engine/index.ts";
import type { Entry } from "../saves/data.ts";
import { type GameRecord, listGames } from "../saves/database.ts";
import { ConflictError, Save } from "../saves/save.ts";
import { playerView, storeViewer, viewerOf } from "../saves/viewer.ts";
import { say } from "../words.ts";
import type { Reply, Screen, Tap } from "./data.ts";
import type { GameSource, Query, Update } from "./source.ts";

const RECENT = 12;
/** These taps mean the same whatever another tab has done. */
const INDEPENDENT = ["note", "rolled", "shuffle"];
/** These taps only add to the journal, so the engine need not describe its earlier entries again. */
const APPENDING = ["start", "answer", "cancel"];

/** The last screen, kept for the next visit. It holds only for these rules and this side of the GM's screen. */
interface Cached {
  edition: string;
  update: Update;
}

const edition = () => JSON.stringify([config.runtime.engine, config.runtime.book, config.runtime.own, playerView()]);

export class DeviceGame implements GameSource {
  onUpdate = (_: Update) => {};
  save?: Save;
  /** Why the last tap could not be written to this device. */
  notSaved = "";
  private screen?: Screen;
  /** The end of the journal as the engine last described it. */
  private recent: Entry[] = [];
  private recentInPlayerView = false;

  constructor(readonly system: string) {}

  /** Release 0.2.0 kept each list of steps as a game of its own, which the engine now opens as the book's. */
  owns(record: GameRecord): boolean {
    return record.system === this.system || (this.system === "book" && record.system.includes("#"));
  }

  preview(): Update | undefined {
    const cached = readLocal<Cached | undefined>(`screen:${this.system}`, undefined);
    if (cached?.edition === edition()) return cached.update;
    if (readLocal(`game:${this.system}`, "") || playerView()) return;
    const built = markers(this.system).find((marker) => marker.dataset.screen)?.dataset.screen;
    return built ? { name: say("games.first"), screen: JSON.parse(built), recent: [] } : undefined;
  }

  async send(tap: Tap, query: Query): Promise<void> {
    if (!this.screen || tap.kind === "look") {
      await this.load();
      await this.play({ kind: "look" }, query);
    }
    if (tap.kind !== "look") await this.play(tap, query);
  }

  async journal(count: number) {
    const journal = await this.entries(count);
    return { entries: await this.ask<Entry[]>("entries", { journal }), earlier: journal[0]?.number > 1 };
  }

  async journalAsMarkdown(arithmetic: boolean): Promise<string> {
    return this.ask("journal", { journal: await this.save!.journal.last(), name: this.save!.record.name, arithmetic });
  }

  /** Asks the engine about this game, as its viewer. */
  ask<T>(op: string, request: object): Promise<T> {
    const { id, game } = this.save!.record;
    return ask<T>({ op, system: this.system, game, viewer: viewerOf(id), ...request });
  }

  /** Play another game from now on. One that is new to the device is written at once. */
  async open(save: Save): Promise<void> {
    if (this.save?.unsaved && !confirm(say("games.leave_unsaved"))) return;
    this.notSaved = "";
    this.use(save);
    writeLocal(`game:${this.system}`, save.record.id);
    if (save.unsaved) await this.commit();
    await this.play({ kind: "look" }, {});
  }

  /** Catch up with what other tabs have saved. If storage cannot be read, the game in memory stands. */
  private async load(): Promise<void> {
    if (this.save?.unsaved) return;
    const stored = await listGames().catch((error) => {
      if (!this.save) throw new Error(say("games.not_read", { why: error.name }));
    });
    if (!stored) return;
    const record = this.choose(stored.filter((game) => this.owns(game) && !game.removed));
    const held = this.save?.record;
    if (record && record.id === held?.id && record.revision === held.revision) this.save!.record = record;
    else if (record) this.use(new Save(record));
    // A game that storage has lost stays in memory, and the next tap writes it again.
    else if (!held || stored.some(({ id }) => id === held.id)) this.use(Save.blank(this.system, say("games.first")));
  }

  private choose(games: GameRecord[]): GameRecord | undefined {
    const held = this.save?.record;
    const id = held?.system === this.system ? held.id : readLocal(`game:${this.system}`, "");
    const onPage = markers(this.system).map((marker) => marker.dataset.walkthrough);
    return games.find((game) => game.id === id) ??
      games.find((game) => onPage.includes(`${this.system}/${game.system}`)) ?? games[0];
  }

  private use(save: Save): void {
    this.save = save;
    this.screen = undefined;
    // Later, so that a long journal does not hold up the first screen.
    setTimeout(() => save.preload(), 500);
  }

  private entries(count: number): Promise<Entry[]> {
    const { journal } = this.save!;
    return journal.last(count).catch(() => journal.inMemory(count));
  }

  private async play({ id, ...tap }: Tap, query: Query): Promise<void> {
    const save = this.save!;
    if (save.record.taken?.includes(id as string)) return;
    const crossing = { undo: this.screen?.undo, reroll: this.screen?.undo, redo: this.screen?.redo }[tap.kind];
    const step = crossing ? await save.steps.get(crossing) : undefined;
    const appends = APPENDING.includes(tap.kind) && this.recentInPlayerView === Boolean(playerView());
    const earlier = appends ? [] : await this.entries(RECENT);
    const request = { tap, step: step?.json, recent: earlier, at: localTime(), ...query };
    const reply = await this.ask<Reply>("play", request);
    storeViewer(save.record.id, reply.viewer, tap.kind === "player_view");
    const changed = tap.kind !== "look";
    if (changed) {
      await save.take(reply, id as string | undefined);
      save.record.system = this.system;
    }
    const { screen, editor, removal } = reply;
    const recent = this.recent = [...appends ? this.recent.slice(-RECENT) : [], ...reply.recent];
    this.recentInPlayerView = Boolean(reply.viewer.player_view);
    const update = { name: save.record.name, screen: this.screen = screen, recent };
    this.onUpdate({ ...update, editor, removal, crossed: screen.gm ? step?.title : undefined });
    if (changed && !await this.commit()) return this.afterConflict({ id, ...tap }, query);
    if (!save.unsaved) writeLocal(`screen:${this.system}`, save.record.game ? { edition: edition(), update } : null);
  }

  private async afterConflict(tap: Tap, query: Query): Promise<void> {
    writeLocal(`game:${this.system}`, this.save!.record.id);
    this.save = this.screen = undefined;
    await this.send({ kind: "look" }, query);
    if (!INDEPENDENT.includes(tap.kind)) throw new Error(say("play.overtaken"));
    await this.play(tap, query);
  }

  /** False only when another tab has played on, and nothing but the last tap is at stake. */
  private async commit(): Promise<boolean> {
    const save = this.save!;
    try {
      await save.commit();
      this.notSaved = "";
      writeLocal("game:last", this.system);
      writeLocal(`game:${this.system}`, save.record.id);
      if (save.record.revision === 1) navigator.storage?.persist?.();
    } catch (error) {
      if (error instanceof ConflictError && !this.notSaved) return false;
      this.notSaved = error instanceof ConflictError ? say("play.overtaken") : (error as Error).name;
    }
    return true;
  }
}

function markers(system: string): HTMLElement[] {
  const all = [...document.querySelectorAll<HTMLElement>("[data-walkthrough]")];
  return all.filter((marker) => marker.dataset.walkthrough!.split("/")[0] === system);
}

/** The time on the players' own clock, so that a late evening stays under one date. */
function localTime(): string {
  const now = new Date();
  return new Date(+now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
