/** One game on this device. What could not be written stays in memory, is exported with the rest, and is tried again. */
import { randomId } from "../components/index.ts";
import { say } from "../words.ts";
import type { Change, Entry, GameFile, UndoStep } from "./data.ts";
import { type GameRecord, keysOf, type Transaction, write } from "./database.ts";
import { Log } from "./log.ts";

/** Another tab has written the game since this one read it. */
export class ConflictError extends Error {}

const REMEMBERED_IDS = 40;

export class Save {
  readonly journal: Log<Entry>;
  readonly steps: Log<UndoStep>;
  private migrated = false;
  private writer = randomId();
  /** Whether memory holds anything that the device does not. */
  unsaved = false;

  /** A game of another book's `store` can only be read. */
  constructor(public record: GameRecord, store?: string) {
    this.journal = new Log("journal", record.id, record.revision > 0, store);
    this.steps = new Log("steps", record.id, record.revision > 0, store);
  }

  static blank(system: string, name: string): Save {
    return new Save({
      id: randomId(),
      system,
      name,
      revision: 0,
      game: null,
      played: "",
      backedUp: null,
      removed: false,
    });
  }

  /** An imported game is always a new one, so that it overwrites nothing. */
  static from(file: Pick<GameFile, "system" | "game" | "journal" | "steps">, name: string): Save {
    const save = Save.blank(file.system, name);
    save.change(file.game);
    for (const entry of file.journal) save.journal.put(entry);
    for (const step of file.steps) save.steps.put(step);
    return save;
  }

  /** Into memory. Nothing changes if an entry that is to be marked cannot be read. */
  async take(change: Change, id?: string): Promise<void> {
    const earlier = await Promise.all(change.undone.map(([number]) => this.journal.get(number)));
    earlier.forEach((entry, index) => entry && this.journal.put({ ...entry, undone: change.undone[index][1] }));
    for (const entry of change.entries) this.journal.put(entry);
    if (change.step) this.steps.put(change.step);
    this.migrated ||= change.migrated;
    if (id) this.record.taken = [...this.record.taken ?? [], id].slice(-REMEMBERED_IDS);
    this.change(change.game);
  }

  /** State, journal and undo steps go in one transaction, and only on top of the revision that they came from. */
  async commit(): Promise<void> {
    const { id, system, revision, game, played, taken } = this.record;
    let written = this.record;
    await write(async (transaction) => {
      const games = transaction.objectStore("games");
      const stored = await games.get(id);
      // A write whose connection was cut may have reached the disk all the same.
      const ours = stored?.writer === this.writer;
      if (stored && stored.revision !== revision && !ours) throw new ConflictError();
      // Storage has lost the game, so all that memory holds is written again.
      if (!stored) [this.journal, this.steps].forEach((log) => log.markUnwritten());
      if (stored && this.migrated) await keepCopy(transaction, stored);
      const changed = { system, game, played, taken, writer: this.writer, removed: false };
      written = { ...stored ?? this.record, ...changed, revision: (stored?.revision ?? 0) + 1 };
      await Promise.all([games.put(written, id), this.journal.write(transaction), this.steps.write(transaction)]);
    });
    this.record = written;
    this.migrated = this.unsaved = false;
    this.journal.markWritten();
    this.steps.markWritten();
  }

  /** Reads the rest of the game into memory, from where it can still be exported if storage is lost. */
  async preload(): Promise<void> {
    await Promise.allSettled([this.journal.last(), this.steps.last()]);
  }

  private change(game: string): void {
    this.record.game = game;
    this.record.played = new Date().toISOString();
    this.unsaved = true;
  }
}

/** Puts the game aside, whole, as it was before a migration. */
async function keepCopy(transaction: Transaction, record: GameRecord): Promise<void> {
  const copy = { ...record, id: randomId(), name: say("games.before_update", { name: record.name }), removed: true };
  await transaction.objectStore("games").put(copy, copy.id);
  for (const name of ["journal", "steps"] as const) {
    const store = transaction.objectStore(name);
    const [keys, values] = await Promise.all([store.getAllKeys(keysOf(record.id)), store.getAll(keysOf(record.id))]);
    await Promise.all(values.map((value, index) => store.put(value, [copy.id, keys[index][1]])));
  }
}
