/** Games as files, and parts of games as links. */
import { ask } from "../engine/index.ts";
import { config } from "../config.ts";
import { say } from "../words.ts";
import type { GameFile, ParcelFile } from "./data.ts";
import type { Save } from "./save.ts";

export function download(name: string, ending: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  const link = Object.assign(document.createElement("a"), { href, download: `${name}.${ending}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function exportGame(save: Save): Promise<void> {
  const { name, game } = save.record;
  const [journal, steps] = await Promise.all([save.journal(), save.allSteps()]);
  const request = { op: "export", book: config.id, name, game, journal, steps: steps.map((step) => step.json) };
  const { text, left_out } = await ask<{ text: string; left_out: number }>(request);
  download(name, "rollbook.json", text);
  // As an error, so that it stays on screen and the game does not count as backed up.
  if (left_out) throw new Error(say("games.left_out", { count: left_out }));
}

/** Stops at the engine's limit, so that a huge file or a small link that unpacks to one is never held whole. */
export async function readFile(bytes: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<GameFile | ParcelFile> {
  const most = await ask<number>({ op: "most_bytes" });
  const tooBig = new Error(say("games.too_big", { megabytes: most / 1e6 }));
  let size = 0;
  const counted = new TransformStream<Uint8Array>({
    transform(chunk, onward) {
      if ((size += chunk.length) > most) throw tooBig;
      onward.enqueue(chunk);
    },
  });
  const text = await new Response(bytes.pipeThrough(counted)).text().catch(() => {
    throw size > most ? tooBig : new Error(say("games.unreadable"));
  });
  return ask({ op: "read", text });
}

export async function packLink(text: string): Promise<string> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replaceAll("+", "-").replaceAll(
    "/",
    "_",
  );
}

export function unpackLink(packed: string): ReadableStream<Uint8Array<ArrayBuffer>> {
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
    return new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  } catch {
    throw new Error(say("games.unreadable"));
  }
}
