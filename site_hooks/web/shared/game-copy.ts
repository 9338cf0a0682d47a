/** This phone's own copy of a shared game, as its seat may see it, for when the laptop goes first. It has no undo steps. */
import { openDB } from "idb";
import { storageName } from "../components/storage.ts";
import type { Entry } from "../saves/data.ts";
import type { SharedTable } from "./table.ts";

/** How long a change waits to be fetched. The GM's copy is the one that the game goes on from. */
const DELAY_MS = { gm: 0, player: 3000 };

interface Head {
  key: string;
  cursor: number;
  /** The game's file without its journal. Null while more entries are to come. */
  file: string | null;
}

const openCopy = () => openDB(storageName("table"), 1, { upgrade: (db) => db.createObjectStore("copy") });

export class GameCopy {
  private head: Head;
  private entries = new Map<number, Entry>();
  private work: Promise<unknown>;
  private due = false;

  constructor(private table: SharedTable) {
    this.head = { key: table.member.key, cursor: 0, file: null };
    // Without storage, the copy lasts as long as the page.
    this.work = this.load().catch(() => {});
  }

  /** Call it after each change. */
  refresh(): void {
    if (this.due) return;
    this.due = true;
    const { gm, closed } = this.table.view!;
    const fetchSoon = () => this.work = this.work.then(() => this.fetch()).catch(() => {});
    setTimeout(fetchSoon, gm || closed ? DELAY_MS.gm : DELAY_MS.player);
  }

  /** The text of an exported game, if the copy is whole. */
  async text(): Promise<string | undefined> {
    await this.work;
    if (!this.head.file) return;
    const file = JSON.parse(this.head.file);
    const journal = [...this.entries.values()].sort((a, b) => a.number - b.number)
      .map((entry, index) => ({ ...entry, number: index + 1 }));
    return JSON.stringify({ ...file, game: { ...file.game, entries: journal.length }, journal });
  }

  private async load(): Promise<void> {
    const db = await openCopy();
    const head: Head | undefined = await db.get("copy", "head");
    const entries: Entry[] = await db.getAll("copy", IDBKeyRange.bound(0, Infinity));
    db.close();
    if (head?.key !== this.head.key) return;
    this.head = head;
    this.entries = new Map(entries.map((entry) => [entry.number, entry]));
  }

  private async fetch(): Promise<void> {
    this.due = false;
    do {
      const after = this.head.cursor;
      const { entries, ...head } = await this.table.ask<Head & { entries: Entry[] }>({ kind: "copy", after });
      Object.assign(this.head, head);
      for (const entry of entries) this.entries.set(entry.number, entry);
      await this.store(entries, after).catch(() => {});
    } while (!this.head.file);
  }

  /** Everything is written anew unless the stored copy is the one that these entries follow. */
  private async store(entries: Entry[], after: number): Promise<void> {
    const db = await openCopy();
    const { store, done } = db.transaction("copy", "readwrite");
    const stored: Head | undefined = await store.get("head");
    const follows = stored?.key === this.head.key && stored.cursor >= after;
    const writes = [
      follows || store.clear(),
      ...[...follows ? entries : this.entries.values()].map((entry) => store.put(entry, entry.number)),
      store.put(this.head, "head"),
    ];
    await Promise.all([...writes, done]).finally(() => db.close());
  }
}
