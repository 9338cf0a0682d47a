/** Where games are kept. A game's journal and undo steps lie beside it, so that a tap writes only what is new. */
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { makingRoom } from "../engine/snapshots.ts";
import { storageName } from "../components/storage.ts";
import type { Entry, UndoStep } from "./data.ts";

export interface GameRecord {
  id: string;
  system: string;
  name: string;
  /** Goes up with each write, which is how a second tab is noticed. 0 until the first. */
  revision: number;
  /** Which open copy of the game wrote it last. */
  writer?: string;
  /** The ids of the last table rolls, so that one which two tabs finish is journalled once. */
  taken?: string[];
  /** The engine's JSON. */
  game: string | null;
  played: string;
  backedUp: string | null;
  /** A deleted game is only put aside. */
  removed: boolean;
}

type Key = [game: string, number: number];

/** A value that is a list holds many items, under a key just below the last one's number. */
interface Schema extends DBSchema {
  games: { key: string; value: GameRecord };
  journal: { key: Key; value: Entry | Entry[] };
  steps: { key: Key; value: UndoStep | UndoStep[] };
}

const STORES = ["games", "journal", "steps"] as const;
export type Database = IDBPDatabase<Schema>;
export type Transaction = IDBPTransaction<Schema, typeof STORES, "readwrite">;

/** A connection that was cut may take a moment to be had again. */
const RETRY_AFTER_MS = [0, 200];
const CUT_CONNECTION = ["InvalidStateError", "UnknownError", "AbortError", "TransactionInactiveError"];

const connections = new Map<string, Promise<Database>>();

/**
 * Runs `work` on this book's database, or on that of another `store`.
 * iOS cuts the connection of a tab in the background and sends no event, so a failure is tried again on a new one.
 */
export async function withDatabase<T>(work: (database: Database) => Promise<T>, store?: string): Promise<T> {
  const name = storageName("games", store);
  for (let failures = 0;; failures++) {
    let database;
    try {
      if (!connections.has(name)) connections.set(name, connect(name));
      return await work(database = await connections.get(name)!);
    } catch (error) {
      const cut = CUT_CONNECTION.includes((error as Error).name);
      if (cut || !database) connections.delete(name);
      if (cut) database?.close();
      if (!cut || failures === RETRY_AFTER_MS.length) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER_MS[failures]));
    }
  }
}

function connect(name: string): Promise<Database> {
  return openDB<Schema>(name, 1, {
    upgrade: (database) => STORES.forEach((store) => database.createObjectStore(store)),
    blocking: (_, __, event) => (event.target as IDBDatabase).close(),
  });
}

/** All of `work` reaches the disk, or none of it. It may be run more than once. */
export function write(work: (transaction: Transaction) => Promise<unknown>): Promise<void> {
  return makingRoom(() =>
    withDatabase(async (database) => {
      const transaction = database.transaction(STORES, "readwrite", { durability: "strict" });
      const working = work(transaction).catch((error) => {
        if (!transaction.error) transaction.abort();
        throw error;
      });
      // The work's own error says more than the abort that follows it.
      for (const outcome of await Promise.allSettled([working, transaction.done])) {
        if (outcome.status === "rejected") throw outcome.reason;
      }
    })
  );
}

export function keysOf(game: string, from = 0, to = Infinity): IDBKeyRange {
  return IDBKeyRange.bound([game, from], [game, to]);
}

/** The last played first. A read that fails throws: only a browser that refuses all storage is known to hold none. */
export async function listGames(store?: string): Promise<GameRecord[]> {
  try {
    const games = await withDatabase((database) => database.getAll("games"), store);
    return games.sort((a, b) => b.played.localeCompare(a.played));
  } catch (error) {
    if ((error as Error).name === "SecurityError") return [];
    throw error;
  }
}

/** A name that none of `games` has, so that an import is never taken for the game that it came from. */
export function unusedName(games: GameRecord[], name: string, count = 1): string {
  const numbered = count === 1 ? name : `${name} (${count})`;
  return games.some((game) => game.name === numbered) ? unusedName(games, name, count + 1) : numbered;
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
      transaction.objectStore("journal").delete(keysOf(id)),
      transaction.objectStore("steps").delete(keysOf(id)),
    ])
  );
}
