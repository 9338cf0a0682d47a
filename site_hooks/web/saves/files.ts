/** Games as files, and parts of games as links. */
import { ask } from "../engine/index.ts";
import { config } from "../config.ts";
import { say } from "../words.ts";
import type { GameFile, ReceivedPart } from "./data.ts";
import { listGames, relabel } from "./database.ts";
import { Save } from "./save.ts";
import { viewerOf } from "./viewer.ts";

type Bytes = ReadableStream<Uint8Array<ArrayBuffer>>;

const CHECKED_AT_ONCE = 1000;

export function download(name: string, ending: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  const link = Object.assign(document.createElement("a"), { href, download: `${name}.${ending}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The file holds what this device's viewer may see. If storage cannot be read, it holds what memory does. */
export async function exportGame(save: Save): Promise<void> {
  const { id, name, system, game } = save.record;
  await save.preload();
  const viewer = viewerOf(id);
  const contents = { game, journal: save.journal.inMemory(), steps: save.steps.inMemory().map((step) => step.json) };
  const request = { op: "export", book: config.id, name, system, viewer, ...contents };
  const { text, left_out } = await ask<{ text: string; left_out: number }>(request);
  download(name, "rollbook.json", text);
  // As an error, so that it stays on screen and the game does not count as backed up.
  if (left_out) throw new Error(say("games.left_out", { count: left_out }));
  if (viewer.player_view) return;
  const backedUp = save.record.backedUp = new Date().toISOString();
  // The file is what matters, and the next tap reports storage that fails.
  await relabel(id, { backedUp }).catch(() => {});
}

/** The game is read again, since another tab may have played on. */
export async function exportStoredGame(id: string): Promise<void> {
  await exportGame(new Save((await listGames()).find((game) => game.id === id)!));
}

/** Stops at the engine's limit, so that a huge file or a small link that unpacks to one is never held whole. */
async function readText(bytes: Bytes): Promise<string> {
  const most = await ask<number>({ op: "most_bytes" });
  const tooBig = new Error(say("games.too_big", { megabytes: most / 1e6 }));
  let size = 0;
  const counted = new TransformStream<Uint8Array>({
    transform(chunk, onward) {
      if ((size += chunk.length) > most) throw tooBig;
      onward.enqueue(chunk);
    },
  });
  return new Response(bytes.pipeThrough(counted)).text().catch(() => {
    throw size > most ? tooBig : new Error(say("games.unreadable"));
  });
}

/** The engine checks a journal in parts, and need not send it back. `onProgress` hears shares from 0 to 1. */
export async function readFile(bytes: Bytes, onProgress = (_: number) => {}): Promise<GameFile | ReceivedPart> {
  const text = await readText(bytes);
  const parsed = await new Response(text).json().catch(() => null);
  const journal = parsed?.journal;
  // The engine says what is wrong with a file that is no game.
  if (parsed?.rollbook !== "game" || !Array.isArray(journal)) return ask({ op: "read", text });
  const rest = JSON.stringify({ ...parsed, journal: [] });
  const file = await ask<GameFile>({ op: "read", text: rest, entries_apart: journal.length });
  for (let after = 0; after < journal.length; after += CHECKED_AT_ONCE) {
    onProgress(after / journal.length);
    await ask({ op: "check_entries", journal: journal.slice(after, after + CHECKED_AT_ONCE), after });
  }
  return { ...file, journal };
}

export async function packLink(text: string): Promise<string> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replaceAll("+", "-").replaceAll(
    "/",
    "_",
  );
}

export function unpackLink(packed: string): Bytes {
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
    return new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  } catch {
    throw new Error(say("games.unreadable"));
  }
}
