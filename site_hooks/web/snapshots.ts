/** Whether this device has a snapshot of the engine to start from. It only ever saves time, and is freely dropped. */
import { deleteDB } from "idb";
import { config, storageName } from "./page.ts";
import type { Shelf } from "./worker/snapshot.ts";

// The files are named for their content, so any change of code is a change of version.
const { worker, pyodide, wasm, library, engine } = config.runtime;

export const shelf: Shelf = {
  name: storageName("snapshot"),
  version: [worker, pyodide, wasm, library, engine].map((file) => file.path).join(),
};

/** Noted outside the database, so that a first visit need not open one. */
export function hasSnapshot(): boolean {
  return !config.packed && withNotes((notes) => notes.getItem(shelf.name)) === shelf.version;
}

export function noteSnapshot(): void {
  withNotes((notes) => notes.setItem(shelf.name, shelf.version));
}

export async function dropSnapshot(): Promise<void> {
  withNotes((notes) => notes.removeItem(shelf.name));
  await deleteDB(shelf.name).catch(() => {});
}

/** Run `save`, and if storage is full, run it again in the room that the snapshot took. */
export async function makingRoom<T>(save: () => Promise<T>): Promise<T> {
  try {
    return await save();
  } catch (error) {
    if ((error as Error | null)?.name !== "QuotaExceededError") throw error;
    await dropSnapshot();
    return await save();
  }
}

function withNotes<T>(use: (notes: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    // Storage is forbidden or full.
  }
}
