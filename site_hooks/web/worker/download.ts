/** Fetches the runtime's files all at once, counting their bytes as they come. */
import type { Source } from "./messages.ts";

// Kept, because `python.ts` takes over the global one.
const fetchUrl = fetch.bind(self);

export class Downloads {
  #expected = 0;
  #arrived = 0;

  constructor(readonly onProgress: (done: number) => void) {}

  /** The file's content, as a stream. */
  async open(file: Source): Promise<Response> {
    this.#expected += file.size;
    const response = await fetchUrl(file.url);
    if (!response.ok) throw new Error(`${response.status} for ${file.path}`);
    const counter = new TransformStream({
      transform: (chunk, stream) => {
        this.onProgress((this.#arrived += chunk.length) / this.#expected);
        stream.enqueue(chunk);
      },
    });
    const body = response.body!.pipeThrough(counter);
    return new Response(file.path.endsWith(".bin") ? body.pipeThrough(new DecompressionStream("gzip")) : body);
  }

  async bytes(file: Source): Promise<Uint8Array<ArrayBuffer>> {
    return new Uint8Array(await (await this.open(file)).arrayBuffer());
  }
}
