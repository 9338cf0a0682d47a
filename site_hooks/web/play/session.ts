/** What this tab shows of one system's game. Taps go to the game's source one at a time. */
import { buzz } from "../components/index.ts";
import type { Entry } from "../saves/data.ts";
import { playerView } from "../saves/viewer.ts";
import { say } from "../words.ts";
import type { Editor, Path, Removal, Screen, Tap } from "./data.ts";
import { DeviceGame } from "./device-game.ts";
import type { GameSource, Query, Update } from "./source.ts";

/** These taps go on with what is on screen. Any other begins something new. */
const CONTINUING = ["answer", "undo", "redo", "reroll", "note", "rolled", "reveal"];

/** With `onlyBusy`, nothing has changed but whether a tap is on its way. */
type Watcher = (onlyBusy: boolean) => void;

export class Session {
  source!: GameSource;
  name = "";
  screen?: Screen;
  /** The end of the journal. */
  recent: Entry[] = [];
  /** The number of the last entry from before the action that is being watched. */
  since = Infinity;
  /** True from opening a game until the first tap in it. A shared table has gone on meanwhile, and has no recap. */
  recap = true;
  /** False while the screen is only a preview. */
  confirmed = false;
  /** How many of this viewer's taps have been answered. */
  answered = 0;
  /** The tap that waits for its answer. */
  pending?: Tap;
  editing: Path | null = null;
  editor?: Editor | null;
  removal?: Removal | null;
  /** How many changes to fields are on their way. Meanwhile the fields are ahead of the game. */
  edits = 0;
  notice = "";
  error = "";
  private inPlayerView = false;
  private jobs = 0;
  private sending?: Tap;
  private queue = Promise.resolve();
  private watchers = new Set<Watcher>();

  constructor(readonly system: string) {
    this.connect(new DeviceGame(system));
  }

  /** Show the game that lives at `source` from now on. */
  connect(source: GameSource): void {
    if (this.source) this.source.onUpdate = () => {};
    const recap = source instanceof DeviceGame;
    Object.assign(this, { source, screen: undefined, recent: [], confirmed: false, recap, since: Infinity });
    source.onUpdate = (update) => this.receive(update);
  }

  /** Undefined if the game lives elsewhere. Only a game on the device is one of a list, and can be exported. */
  get device(): DeviceGame | undefined {
    return this.source instanceof DeviceGame ? this.source : undefined;
  }

  get busy(): boolean {
    return this.jobs > 0;
  }

  /** Calls `draw` after each change, until the function returned is called. */
  watch(draw: Watcher): () => void {
    this.watchers.add(draw);
    return () => this.watchers.delete(draw);
  }

  draw(onlyBusy = false): void {
    for (const draw of this.watchers) draw(onlyBusy);
  }

  /** Runs `job` after all that came before it, and shows what it throws. */
  run(job: () => Promise<unknown>): Promise<void> {
    this.jobs++;
    this.draw(this.confirmed);
    return this.queue = this.queue.then(job).catch((error) => this.error = error.message).then(() => {
      this.jobs--;
      this.draw();
    });
  }

  tap(tap: Tap, query: Query = {}): Promise<void> {
    return this.run(async () => {
      this.notice = this.error = "";
      const doing = this.screen?.doing;
      if (tap.kind === "start" && doing) {
        if (doing.action !== tap.action) this.notice = say("play.finish_first", { action: doing.title });
        tap = { kind: "look" };
      }
      this.sending = tap;
      await this.source.send(tap, { editing: this.editing, ...query }).finally(() => this.sending = undefined);
    });
  }

  /** Changes one field. */
  async edit(tap: Tap): Promise<void> {
    this.edits++;
    await this.tap(tap);
    this.edits--;
    this.draw();
  }

  /** A tap that plays. While one waits for a slow engine, another is the same wish again, and must not buy twice. */
  async act(tap: Tap, query?: Query): Promise<void> {
    if (this.pending) return;
    this.pending = tap;
    await this.tap(tap, query);
    this.pending = undefined;
    this.draw(this.confirmed);
  }

  /** Catch up with changes made elsewhere. Until the first answer, the source's preview stands in. */
  refresh(): Promise<void> {
    // Player view may have been turned on in another game or tab since this screen was drawn.
    if (this.device && playerView() && !this.inPlayerView) this.connect(this.source);
    if (!this.confirmed) Object.assign(this, this.source.preview());
    return this.run(() => this.source.send({ kind: "look" }, { editing: this.editing }));
  }

  private receive({ name, screen, recent, editor, removal, crossed }: Update): void {
    const kind = this.sending?.kind ?? "look";
    if (kind !== "look") {
      if (kind !== "rolled") this.recap = false;
      if (!CONTINUING.includes(kind) || this.since === Infinity) this.since = this.recent.at(-1)?.number ?? 0;
      if (kind === "switch") this.since = Infinity;
      if (screen.reroll && screen.undo !== this.screen?.undo) buzz();
      if (crossed) this.notice = say(`play.${kind as "undo"}_done`, { step: crossed });
    }
    if (this.sending) this.answered++;
    Object.assign(this, { name, screen, recent, editor, removal, confirmed: true, inPlayerView: playerView() });
    this.draw();
  }
}

const sessions = new Map<string, Session>();

export function sessionOf(system: string): Session {
  if (!sessions.has(system)) sessions.set(system, new Session(system));
  return sessions.get(system)!;
}

export function allSessions(): Session[] {
  return [...sessions.values()];
}
