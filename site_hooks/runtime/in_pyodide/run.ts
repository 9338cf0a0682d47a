/** Runs a script of this folder in stock Pyodide, and prints the bytes that its `main` returns. */
/// <reference lib="deno.ns" />
import { loadPyodide } from "pyodide";

const [script, ...args] = Deno.args;
// A fixed seed makes the same source compile to the same bytes, so that phones keep what they have saved.
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" }, stdout: console.error });
python.FS.mkdir("/checkout");
python.mountNodeFS("/checkout", Deno.cwd());
python.runPython(await Deno.readTextFile(new URL(script, import.meta.url)));
await new Blob([python.globals.get("main")(...args).toJs()]).stream().pipeTo(Deno.stdout.writable);
