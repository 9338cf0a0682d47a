/** The worker: starts Python, opens the book, and answers one request at a time. It keeps nothing that matters. */
import { loadPyodide } from "pyodide";
import { download } from "./download.ts";
import type { Files, FromWorker, Source, ToWorker } from "./messages.ts";

const tell = (message: FromWorker) => postMessage(message);
let ask: (request: string) => string;

async function start(files: Files<Source>): Promise<void> {
  const total = files.wasm.size + files.library.size + files.engine.size + files.book.size;
  let loaded = 0;
  const get = (file: Source) => download(file, (count) => tell({ kind: "progress", done: (loaded += count) / total }));
  const [wasm, library, engine, book, script] = await Promise.all([
    get(files.wasm),
    get(files.library),
    get(files.engine),
    get(files.book),
    import(files.pyodide.url),
  ]);
  wasm.headers.set("Content-Type", "application/wasm");
  self.fetch = (url) => Promise.resolve(String(url).endsWith(".wasm") ? wasm : library);
  const python = await loadPyodide({
    indexURL: "runtime:/",
    createPyodideModule: script.default,
    lockFileContents: JSON.stringify({ info: {}, packages: {} }),
  });
  python.FS.writeFile("/engine.zip", new Uint8Array(await engine.arrayBuffer()));
  python.runPython("import sys; sys.path.append('/engine.zip')");
  const bridge = python.pyimport("pyengine.bridge");
  bridge.open_book(await book.text());
  ask = bridge.ask;
  tell({ kind: "ready" });
}

onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if (data.kind === "start") return await start(data.files);
    tell({ kind: "heard" });
    tell({ kind: "answer", reply: ask(data.request) });
  } catch (error) {
    tell({ kind: "broken", cause: String(error) });
  }
};
