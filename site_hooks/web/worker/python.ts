/** Starts Pyodide on files that we fetch ourselves. */
import { loadPyodide, type PyodideAPI } from "pyodide";
import type { Downloads } from "./download.ts";
import type { Files, Source } from "./messages.ts";

// Pyodide insists on a list of packages that could be installed. There are none.
const NO_PACKAGES = JSON.stringify({ info: { abi_version: "2026_0" }, packages: {} });

export async function startPython(files: Files<Source>, downloads: Downloads): Promise<PyodideAPI> {
  const wasm = downloads.open(files.wasm);
  const library = downloads.bytes(files.library);
  const engine = downloads.bytes(files.engine);
  const [script] = await Promise.all([import(files.pyodide.url), wasm]);
  (await wasm).headers.set("Content-Type", "application/wasm");
  // Pyodide asks for its binary and its library by address, and for nothing else.
  self.fetch = async (url) => String(url).endsWith(".wasm") ? await wasm : new Response(await library);
  const python = await loadPyodide({
    indexURL: "runtime:/",
    createPyodideModule: script.default,
    lockFileContents: NO_PACKAGES,
    env: { PYTHONPATH: "/engine.zip" },
    fsInit: async (FS) => FS.writeFile("/engine.zip", await engine, { canOwn: true }),
  });
  return python;
}
