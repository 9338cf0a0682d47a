/** One game on this device. What could not be written stays in memory, is exported with the rest, and is tried again. */
import { say } from "../words.ts";
import type { Change, Entry, GameFile, UndoStep } from "./data.ts";
import { allOf, database, type GameRecord, write, type Writing } from "./database.ts";

export class OvertakenError extends Error {}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export class Save {
  private entries = new Map<number, Entry>();
  private steps = new Map<number, UndoStep>();
  private undone = new Map<number, boolean>();
  private migrated = false;
  /** Whether this holds anything that the device does not. */
  unsaved = false;

  constructor(public record: GameRecord) {}

  static blank(system: string, name: string): Save {
    return new Save({ id: newId(), system, name, revision: 0, game: null, played: "", backedUp: null, removed: false });
  }

  /** An imported game is always a new one, so that it overwrites nothing. */
  static from(file: GameFile, name: string): Save {
    const save = Save.blank(file.system, name);
    save.take({ game: file.game, migrated: false, entries: file.journal, undone: [], step: null });
    for (const step of file.steps) save.steps.set(step.number, step);
    return save;
  }

  take(change: Change): void {
    this.record.game = change.game;
    this.record.played = new Date().toISOString();
    this.migrated ||= change.migrated;
    for (const entry of change.entries) this.entries.set(entry.number, entry);
    for (const [number, undone] of change.undone) this.undone.set(number, undone);
    if (change.step) this.steps.set(change.step.number, change.step);
    this.unsaved = true;
  }

  /** State, journal and undo steps go in one transaction, and only on top of the revision that they came from. */
  async commit(): Promise<void> {
    const { id, revision, game, played } = this.record;
    let written = this.record;
    await write(async (transaction) => {
      const games = transaction.objectStore("games");
      const journal = transaction.objectStore("journal");
      const stored = await games.get(id);
      if ((stored?.revision ?? 0) !== revision) throw new OvertakenError();
      if (stored && this.migrated) await keepCopy(transaction, stored);
      for (const number of this.undone.keys()) {
        const entry = this.entries.get(number) ?? await journal.get([id, number]);
        if (entry) this.entries.set(number, this.marked(entry));
      }
      written = { ...stored ?? this.record, game, played, revision: revision + 1, removed: false };
      await Promise.all([
        games.put(written, id),
        ...[...this.entries].map(([number, entry]) => journal.put(entry, [id, number])),
        ...[...this.steps].map(([number, step]) => transaction.objectStore("steps").put(step, [id, number])),
      ]);
    });
    this.record = written;
    this.migrated = this.unsaved = false;
    for (const each of [this.entries, this.steps, this.undone]) each.clear();
  }

  async step(number: number): Promise<UndoStep | undefined> {
    return this.steps.get(number) ?? (await database()).get("steps", [this.record.id, number]);
  }

  async allSteps(): Promise<UndoStep[]> {
    const stored = this.record.revision ? await (await database()).getAll("steps", allOf(this.record.id)) : [];
    return inOrder([...stored, ...this.steps.values()]);
  }

  /** The whole journal, or only its `last` entries. */
  async journal(last = Infinity): Promise<Entry[]> {
    let stored: Entry[] = [];
    if (this.record.revision) {
      const journal = (await database()).transaction("journal").store;
      const newest = (await journal.openKeyCursor(allOf(this.record.id), "prev"))?.key[1] ?? 0;
      stored = await journal.getAll(allOf(this.record.id, Math.max(0, newest - last)));
    }
    return inOrder([...stored, ...this.entries.values()]).slice(-last).map((entry) => this.marked(entry));
  }

  private marked(entry: Entry): Entry {
    return { ...entry, undone: this.undone.get(entry.number) ?? entry.undone };
  }
}

/** By number; of two with one number, the later. */
function inOrder<T extends { number: number }>(items: T[]): T[] {
  return [...new Map(items.map((item) => [item.number, item])).values()].sort((a, b) => a.number - b.number);
}

/** Puts the game aside, whole, as it was before a migration. */
async function keepCopy(transaction: Writing, record: GameRecord): Promise<void> {
  const copy = { ...record, id: newId(), name: say("games.before_update", { name: record.name }), removed: true };
  await transaction.objectStore("games").put(copy, copy.id);
  for (const name of ["journal", "steps"] as const) {
    const store = transaction.objectStore(name);
    await Promise.all((await store.getAll(allOf(record.id))).map((item) => store.put(item, [copy.id, item.number])));
  }
}
