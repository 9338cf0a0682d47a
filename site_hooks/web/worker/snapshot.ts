/** Python's memory just after it has started, kept on the device. It is taken before any book or game is opened. */
import { openDB } from "idb";

const BLOCK = 16384;

export type Bytes = Uint8Array<ArrayBuffer>;

/** All that a start would otherwise fetch and unpack. */
interface Parts {
  wasm: Blob;
  library: Bytes;
  engine: Bytes;
}

export interface Snapshot extends Parts {
  memory: Bytes;
}

/** Where a book keeps its one snapshot, and the version of the code that it must be of. */
export interface SnapshotKey {
  name: string;
  version: string;
}

interface Stored extends Parts {
  /** Most of the memory is zeros, so only the other blocks are kept: where each starts, and all of them joined. */
  starts: number[];
  blocks: Blob;
}

const open = (snapshotKey: SnapshotKey) =>
  openDB(snapshotKey.name, 1, { upgrade: (db) => db.createObjectStore("snapshot") });

// A plain loop over whole words, because taps wait while this runs.
function isBlank(block: Bytes): boolean {
  const words = new Int32Array(block.buffer, block.byteOffset, block.length / 4);
  for (let index = 0; index < words.length; index++) if (words[index]) return false;
  return true;
}

/** Gives the length of the memory that is in use. */
export async function saveSnapshot(snapshotKey: SnapshotKey, { memory, ...parts }: Snapshot): Promise<number> {
  const starts: number[] = [];
  const block = (start: number) => memory.subarray(start, start + BLOCK);
  for (let start = 0; start < memory.length; start += BLOCK) if (!isBlank(block(start))) starts.push(start);
  const stored: Stored = { ...parts, starts, blocks: new Blob(starts.map(block)) };
  const db = await open(snapshotKey);
  try {
    await db.clear("snapshot");
    await db.put("snapshot", stored, snapshotKey.version);
  } finally {
    db.close();
  }
  return Math.min(memory.length, starts.at(-1)! + BLOCK);
}

/** Fills `memory`, which is whole once `filled` has settled. */
export async function loadSnapshot(
  snapshotKey: SnapshotKey,
  memory: Bytes,
): Promise<Parts & { filled: Promise<void> }> {
  const db = await open(snapshotKey);
  const stored: Stored = await db.get("snapshot", snapshotKey.version).finally(() => db.close());
  const filled = stored.blocks.arrayBuffer().then((buffer) => {
    const blocks = new Uint8Array(buffer);
    stored.starts.forEach((start, index) => memory.set(blocks.subarray(index * BLOCK, (index + 1) * BLOCK), start));
  });
  return { ...stored, filled };
}
