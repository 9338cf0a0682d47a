/** The game of one system that this tab is playing. Taps go to the engine one at a time, and each is saved. */
import { buzz, keep, recall } from "../components/index.ts";
import { ask } from "../engine/index.ts";
import type { Entry } from "../saves/data.ts";
import { listGames } from "../saves/database.ts";
import { OvertakenError, Save } from "../saves/save.ts";
import { say } from "../words.ts";
import type { Editor, Path, Reply, Screen, Tap } from "./data.ts";

const RECENT = 12;
/** These taps mean the same whatever another tab has done. */
const HARMLESS = ["note", "rolled"];
/** These taps go on with what is on screen. Any other begins something new. */
const FOLLOWING = ["answer", "undo", "redo", "reroll", ...HARMLESS];

export class Session {
  save?: Save;
  screen?: Screen;
  /** The end of the journal. */
  recent: Entry[] = [];
  /** The last entry from before the action that is being watched. */
  since = Infinity;
  /** True from opening a game until the first tap in it. */
  recap = true;
  editing: Path | null = null;
  editor: Editor | null = null;
  notice = "";
  error = "";
  /** Why the last tap could not be written to this device. */
  notSaved = "";
  private waiting = 0;
  private acting = false;
  private queue = Promise.resolve();
  private watchers = new Set<() => void>();

  constructor(readonly system: string) {}

  get busy(): boolean {
    return this.waiting > 0;
  }

  /** Calls `draw` after each change, until the function returned is called. */
  watch(draw: () => void): () => void {
    this.watchers.add(draw);
    return () => this.watchers.delete(draw);
  }

  /** Runs `job` after all that came before it, and shows what it throws. */
  run(job: () => Promise<unknown>): Promise<void> {
    this.waiting++;
    this.draw();
    return this.queue = this.queue.then(job).catch((error) => this.error = error.message).then(() => {
      this.waiting--;
      this.draw();
    });
  }

  /** `tap` may be a function, to be decided only when the game is open. */
  tap(tap: Tap | (() => Tap)): Promise<void> {
    return this.run(async () => {
      this.notice = this.error = "";
      if (!this.screen) await this.load();
      await this.take(typeof tap === "function" ? tap() : tap);
    });
  }

  /** A tap that plays. While one waits for a slow engine, another is the same wish again, and must not buy twice. */
  async act(tap: Tap | (() => Tap)): Promise<void> {
    if (this.acting) return;
    this.acting = true;
    await this.tap(tap);
    this.acting = false;
  }

  /** Catch up with what other tabs have saved. */
  refresh(): Promise<void> {
    return this.run(() => this.load());
  }

  open(save: Save): Promise<void> {
    return this.run(async () => {
      if (this.save?.unsaved && !confirm(say("games.leave_unsaved"))) return;
      this.notice = this.error = this.notSaved = "";
      await this.show(save);
      if (save.unsaved) await this.commit();
    });
  }

  private async load(): Promise<void> {
    if (this.save?.unsaved) return;
    const games = (await listGames()).filter((game) => game.system === this.system && !game.removed);
    const id = this.save?.record.id ?? recall(`game:${this.system}`, "");
    const record = games.find((game) => game.id === id) ?? games[0];
    const unchanged = record?.id === id && record.revision === this.save?.record.revision;
    if (this.screen && unchanged) this.save!.record = record;
    else await this.show(record ? new Save(record) : Save.blank(this.system, say("games.first")));
  }

  private async show(save: Save): Promise<void> {
    Object.assign(this, { save, screen: undefined, recap: true, since: Infinity });
    keep(`game:${this.system}`, save.record.id);
    this.recent = await save.journal(RECENT);
    await this.take({ kind: "look" });
  }

  private async take(tap: Tap): Promise<void> {
    const save = this.save!;
    const crossing = { undo: this.screen?.undo, reroll: this.screen?.undo, redo: this.screen?.redo }[tap.kind];
    const step = crossing ? await save.step(crossing) : undefined;
    const request = { system: this.system, game: save.record.game, tap, step: step?.json, editing: this.editing };
    const viewer = recall(`viewer:${save.record.id}`, {});
    const reply = await ask<Reply & { viewer?: object }>({ op: "play", ...request, viewer, at: localTime() });
    keep(`viewer:${save.record.id}`, reply.viewer ?? {});
    this.screen = reply.screen;
    this.editor = reply.editor;
    if (tap.kind === "look") return;

    this.follow(tap, reply);
    if (step && !reply.screen.player_view) this.notice = say(`play.${tap.kind as "undo"}_done`, { step: step.title });
    save.take(reply);
    this.draw();
    try {
      await this.commit();
    } catch {
      this.save = undefined;
      keep(`game:${this.system}`, save.record.id);
      await this.load();
      if (HARMLESS.includes(tap.kind)) await this.take(tap);
      else this.error = say("play.overtaken");
    }
  }

  private follow(tap: Tap, { entries, undone, screen, step }: Reply): void {
    if (tap.kind !== "rolled") this.recap = false;
    if (!FOLLOWING.includes(tap.kind) || this.since === Infinity) this.since = this.recent.at(-1)?.number ?? 0;
    if (tap.kind === "switch") this.since = Infinity;
    const marks = new Map(undone);
    this.recent = [...this.recent, ...entries].slice(-RECENT)
      .map((entry) => marks.has(entry.number) ? { ...entry, undone: marks.get(entry.number)! } : entry);
    if (step && screen.reroll) buzz();
  }

  /** Throws only when another tab has overtaken this one, and nothing but the last tap is at stake. */
  private async commit(): Promise<void> {
    const save = this.save!;
    try {
      await save.commit();
      this.notSaved = "";
      keep("game:last", this.system);
      if (save.record.revision === 1) navigator.storage?.persist?.();
    } catch (error) {
      if (error instanceof OvertakenError && !this.notSaved) throw error;
      this.notSaved = error instanceof OvertakenError ? say("play.overtaken") : (error as Error).name;
    }
  }

  private draw(): void {
    for (const draw of this.watchers) draw();
  }
}

/** The time on the players' own clock, so that a late evening stays under one date. */
function localTime(): string {
  const now = new Date();
  return new Date(+now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

const sessions = new Map<string, Session>();

export function sessionOf(system: string): Session {
  if (!sessions.has(system)) sessions.set(system, new Session(system));
  return sessions.get(system)!;
}

export function anyUnsaved(): boolean {
  return [...sessions.values()].some((session) => session.notSaved);
}
