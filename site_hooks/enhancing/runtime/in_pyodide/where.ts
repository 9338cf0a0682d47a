/** Prints the folder into which Deno fetched Pyodide. */
/// <reference lib="deno.ns" />
import "pyodide";
import { fileURLToPath } from "node:url";

console.log(fileURLToPath(new URL(".", import.meta.resolve("pyodide"))));
