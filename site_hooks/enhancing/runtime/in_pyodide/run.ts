/** Runs a script of this folder in Pyodide, and prints the bytes that its `main` returns. */
/// <reference lib="deno.ns" />
import { loadPyodide } from "pyodide";

const read = (name: string) => Deno.readTextFile(new URL(name, import.meta.url));
const [script, ...args] = Deno.args;
const python = await loadPyodide({
  // A fixed seed compiles the same source to the same bytes, so phones keep what they have saved.
  // Tracebacks need lines but not columns, which take up a sixth of the bytecode.
  env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
  stdout: console.error,
  fsInit: async (FS, { sitePackages }) =>
    FS.writeFile(`${sitePackages}/sitecustomize.py`, await read("sitecustomize.py")),
});
python.FS.mkdir("/checkout");
python.mountNodeFS("/checkout", Deno.cwd());
python.runPython(await read(script));
await new Blob([python.globals.get("main")(...args).toJs()]).stream().pipeTo(Deno.stdout.writable);
