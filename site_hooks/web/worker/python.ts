/** Starts Pyodide, with the engine imported: from the runtime's files, or from a snapshot of an earlier start. */
import type { loadPyodide, PyodideAPI } from "pyodide";
import type { Downloads } from "./download.ts";
import type { Files, Source } from "./messages.ts";
import { type Bytes, loadSnapshot, type Snapshot, type SnapshotKey } from "./snapshot.ts";

// Pyodide insists on a list of packages that could be installed. There are none.
const NO_PACKAGES = JSON.stringify({ info: { abi_version: "2026_0" }, packages: {} });

export async function startFromFiles(files: Files<Source>, downloads: Downloads): Promise<[PyodideAPI, Snapshot]> {
  const response = downloads.open(files.wasm);
  const copy = response.then((response) => response.clone().blob());
  const parts = {
    wasm: response.then((response) => response.body!),
    library: downloads.bytes(files.library),
    engine: downloads.bytes(files.engine),
  };
  const [python, wasm, library, engine] = await Promise.all([
    boot(files.pyodide, parts, { _makeSnapshot: true }),
    copy,
    parts.library,
    parts.engine,
  ]);
  python.runPython("import pyengine.bridge, pyengine.tables.requests");
  return [python, { wasm, library, engine, memory: python.makeMemorySnapshot() as Bytes }];
}

export function restore(files: Files<Source>, snapshotKey: SnapshotKey, length: number): Promise<PyodideAPI> {
  // Pyodide does nothing until it has this, so it is handed over empty, and filled meanwhile.
  const memory = new Uint8Array(length);
  const stored = loadSnapshot(snapshotKey, memory);
  const parts = {
    wasm: stored.then(({ wasm }) => wasm.stream()),
    library: stored.then(({ library }) => library),
    // Pyodide waits for the engine before it reads the memory.
    engine: stored.then(({ engine, filled }) => filled.then(() => engine)),
  };
  return boot(files.pyodide, parts, { _loadSnapshot: memory });
}

/** Each part is awaited only where it is needed, so that fetching, compiling and Pyodide's own setting up overlap. */
function boot(
  script: Source,
  parts: { wasm: Promise<ReadableStream>; library: Promise<Bytes>; engine: Promise<Bytes> },
  options: Parameters<typeof loadPyodide>[0],
): Promise<PyodideAPI> {
  const headers = { "Content-Type": "application/wasm" };
  const compiled = WebAssembly.compileStreaming(parts.wasm.then((wasm) => new Response(wasm, { headers })));
  return new Promise((resolve, reject) => {
    // Left to itself, Pyodide would fetch its binary and its library, and hang if either failed.
    Promise.all([compiled, parts.library, parts.engine]).catch(reject);
    self.fetch = async () => new Response(await parts.library);
    WebAssembly.instantiateStreaming = (_, imports) => {
      const started = compiled.then(async (module) => ({
        module,
        instance: await WebAssembly.instantiate(module, imports),
      }));
      started.catch(reject);
      return started;
    };
    // The loader is imported only now, since it asks at once whether this is an iPad.
    Promise.all([import("pyodide"), import(script.url)]).then(([{ loadPyodide }, { default: createPyodideModule }]) =>
      loadPyodide({
        ...options,
        indexURL: "runtime:/",
        createPyodideModule,
        lockFileContents: NO_PACKAGES,
        env: { PYTHONPATH: "/engine.zip" },
        fsInit: async (FS) => FS.writeFile("/engine.zip", await parts.engine),
      })
    ).then(resolve, reject);
  });
}
