/** Fetches the runtime's files all at once, counting their bytes as they come. */
import type { Source } from "./messages.ts";

// Kept, because `python.ts` takes over the global one.
const fetchUrl = fetch.bind(self);

/** Each report makes the page draw, and a tap would wait behind that. One is due after this long, or this far. */
const REPORT_AFTER = { ms: 250, done: 0.05 };

export class Downloads {
  #expected = 0;
  #arrived = 0;
  #reported = { ms: 0, done: 0 };

  constructor(readonly onProgress: (done: number) => void) {}

  /** The file's content, as a stream. */
  async open(file: Source): Promise<Response> {
    this.#expected += file.size;
    const response = await fetchUrl(file.url);
    if (!response.ok) throw new Error(`${response.status} for ${file.path}`);
    const counter = new TransformStream({
      transform: (chunk, stream) => {
        this.#count(chunk.length);
        stream.enqueue(chunk);
      },
    });
    const body = response.body!.pipeThrough(counter);
    return new Response(file.path.endsWith(".bin") ? body.pipeThrough(new DecompressionStream("gzip")) : body);
  }

  #count(bytes: number): void {
    this.#arrived += bytes;
    const [ms, done] = [performance.now(), this.#arrived / this.#expected];
    const isDue = ms - this.#reported.ms >= REPORT_AFTER.ms || done - this.#reported.done >= REPORT_AFTER.done;
    if (!isDue && done < 1) return;
    this.#reported = { ms, done };
    this.onProgress(done);
  }

  async bytes(file: Source): Promise<Uint8Array<ArrayBuffer>> {
    return new Uint8Array(await (await this.open(file)).arrayBuffer());
  }
}
