/** Whether this device has a snapshot of the engine to start from. It only ever saves time, and is freely dropped. */
import { config, onDisk } from "../config.ts";
import type { SnapshotKey } from "../worker/snapshot.ts";

// The files are named for their content, so any change of code is a change of version.
const { worker, pyodide, wasm, library, engine } = config.runtime;

export const snapshotKey: SnapshotKey = {
  name: `rollbook:${config.id}:snapshot`,
  version: [worker, pyodide, wasm, library, engine].map((file) => file.path).join(),
};

/** 0 if there is none. It is noted outside the database, so that a start need not wait to learn it. */
export function snapshotLength(): number {
  const [version, length] = withStorage((storage) => storage.getItem(snapshotKey.name))?.split(" ") ?? [];
  return !onDisk && version === snapshotKey.version ? Number(length) : 0;
}

export function recordSnapshot(length: number): void {
  withStorage((storage) => storage.setItem(snapshotKey.name, `${snapshotKey.version} ${length}`));
}

export async function dropSnapshot(): Promise<void> {
  withStorage((storage) => storage.removeItem(snapshotKey.name));
  // Not through idb, which would be written into the head of every page.
  await new Promise((done) =>
    Object.assign(indexedDB.deleteDatabase(snapshotKey.name), { onsuccess: done, onerror: done })
  )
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

function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    // Storage is forbidden or full.
  }
}
