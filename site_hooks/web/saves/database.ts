/** Where games are kept. A game's journal and undo steps lie beside it, so that a tap writes only what is new. */
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { storageName } from "../config.ts";
import { makingRoom } from "../engine/snapshots.ts";
import type { Entry, UndoStep } from "./data.ts";

export interface GameRecord {
  id: string;
  system: string;
  name: string;
  /** Goes up with each write, which is how a second tab is noticed. 0 until the first. */
  revision: number;
  /** The engine's JSON. */
  game: string | null;
  played: string;
  backedUp: string | null;
  /** A deleted game is only put aside. */
  removed: boolean;
}

interface Schema extends DBSchema {
  games: { key: string; value: GameRecord };
  journal: { key: [game: string, number: number]; value: Entry };
  steps: { key: [game: string, number: number]; value: UndoStep };
}

const STORES = ["games", "journal", "steps"] as const;
export type Writing = IDBPTransaction<Schema, typeof STORES, "readwrite">;

let opened: Promise<IDBPDatabase<Schema>> | undefined;

export async function database(): Promise<IDBPDatabase<Schema>> {
  try {
    return await (opened ??= openDB<Schema>(storageName("games"), 1, {
      upgrade: (db) => STORES.forEach((store) => db.createObjectStore(store)),
      blocking: (_, __, event) => {
        (event.target as IDBDatabase).close();
        opened = undefined;
      },
      terminated: () => opened = undefined,
    }));
  } catch (error) {
    opened = undefined;
    throw error;
  }
}

/** All of `work` reaches the disk, or none of it. */
export function write(work: (transaction: Writing) => Promise<unknown>): Promise<void> {
  return makingRoom(() => writeOnce(work));
}

async function writeOnce(work: (transaction: Writing) => Promise<unknown>): Promise<void> {
  const transaction = (await database()).transaction(STORES, "readwrite", { durability: "strict" });
  const working = work(transaction).catch((error) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  // The work's own error says more than the abort that follows it.
  for (const outcome of await Promise.allSettled([working, transaction.done])) {
    if (outcome.status === "rejected") throw outcome.reason;
  }
}

export function allOf(game: string, from = 0, to = Infinity): IDBKeyRange {
  return IDBKeyRange.bound([game, from], [game, to]);
}

/** The last played first. None where the browser refuses storage: the first tap then says so. */
export async function listGames(): Promise<GameRecord[]> {
  const games = await database().then((db) => db.getAll("games")).catch(() => []);
  return games.sort((a, b) => b.played.localeCompare(a.played));
}

/** Change a game's label, which no tap writes. */
export function relabel(id: string, label: Partial<Pick<GameRecord, "name" | "backedUp" | "removed">>): Promise<void> {
  return write(async (transaction) => {
    const games = transaction.objectStore("games");
    const record = await games.get(id);
    if (record) await games.put({ ...record, ...label }, id);
  });
}

export function erase(id: string): Promise<void> {
  return write((transaction) =>
    Promise.all([
      transaction.objectStore("games").delete(id),
      transaction.objectStore("journal").delete(allOf(id)),
      transaction.objectStore("steps").delete(allOf(id)),
    ])
  );
}
