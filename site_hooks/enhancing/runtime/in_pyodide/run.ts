/** Runs a script of this folder in Pyodide. Its `main` takes standard input, and gives standard output. */
/// <reference lib="deno.ns" />
import { loadPyodide } from "pyodide";

const read = (name: string) => Deno.readTextFile(new URL(name, import.meta.url));
const [script, library] = Deno.args;
const python = await loadPyodide({
  // A fixed seed compiles the same source to the same bytes, so phones keep what they have saved.
  // Tracebacks need lines but not columns, which take up a sixth of the bytecode.
  env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
  stdout: console.error,
  stdLibURL: library,
  fsInit: async (FS, { sitePackages }) =>
    FS.writeFile(`${sitePackages}/sitecustomize.py`, await read("sitecustomize.py")),
});
python.runPython(await read(script));
const input = python.toPy(await new Response(Deno.stdin.readable).bytes()).tobytes();
await new Blob([python.globals.get("main")(input).toJs()]).stream().pipeTo(Deno.stdout.writable);
