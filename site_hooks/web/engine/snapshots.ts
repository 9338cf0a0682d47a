/** Whether this device has a snapshot of the engine to start from. It only ever saves time, and is freely dropped. */
import { config, storageName } from "../config.ts";
import type { Shelf } from "../worker/snapshot.ts";

// The files are named for their content, so any change of code is a change of version.
const { worker, pyodide, wasm, library, engine } = config.runtime;

export const shelf: Shelf = {
  name: storageName("snapshot"),
  version: [worker, pyodide, wasm, library, engine].map((file) => file.path).join(),
};

/** 0 if there is none. It is noted outside the database, so that a start need not wait to learn it. */
export function snapshotLength(): number {
  const [version, length] = withNotes((notes) => notes.getItem(shelf.name))?.split(" ") ?? [];
  return !config.packed && version === shelf.version ? Number(length) : 0;
}

export function noteSnapshot(length: number): void {
  withNotes((notes) => notes.setItem(shelf.name, `${shelf.version} ${length}`));
}

export async function dropSnapshot(): Promise<void> {
  withNotes((notes) => notes.removeItem(shelf.name));
  // Not through idb, which would be written into the head of every page.
  await new Promise((done) => Object.assign(indexedDB.deleteDatabase(shelf.name), { onsuccess: done, onerror: done }))
    .catch(() => {});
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
