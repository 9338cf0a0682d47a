/** Fetches the runtime's gzipped files, counting their bytes as they come. */
import type { Source } from "./messages.ts";

// Kept, because `python.ts` takes over the global one.
const fetchUrl = fetch.bind(self);

export async function download(file: Source, onBytes: (count: number) => void): Promise<Response> {
  const response = await fetchUrl(file.url);
  if (!response.ok) throw new Error(`${file.path}: ${response.status} ${response.statusText}`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      onBytes(chunk.length);
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body!.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip")));
}
