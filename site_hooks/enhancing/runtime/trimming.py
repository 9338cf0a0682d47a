"""Cuts from Pyodide's script the work that it does at every start for compiled packages, which no book may have.

The WebAssembly exports some 8,500 names for such packages to link to. Listing them is over a third of the script, and
registering them takes as long as restoring Python. Only those that Pyodide's own scripts mention are kept.
"""

import json
import re

ASSIGNMENTS = re.compile(r"var ([\w$,]+);function assignWasmExports\(wasmExports\)\{([^}]*)\}")
EXPORT = re.compile(r'wasmExports\["(\w+)"\]')
ALL_EXPORTS = "wasmExports=instance.exports;"


def trimmed(script: str, loader: str) -> str:
    """`script` is pyodide.asm.mjs and `loader` is pyodide.mjs. If a new version's differ in shape, this raises."""
    before, variables, assignments, after = ASSIGNMENTS.split(script)
    mentioned = {word.lstrip("_") for word in re.findall(r"\w+", before + after + loader)}
    kept = [line for line in assignments.split(";") if line.partition("=")[0].lstrip("_") in mentioned]
    declared = [name for name in variables.split(",") if name.lstrip("_") in mentioned]
    names = json.dumps(sorted(set(EXPORT.findall("".join([before, *kept, after])))), separators=(",", ":"))
    start, rest = before.split(ALL_EXPORTS)
    function, _ = after.split("export default ")
    # The script is one function. In brackets it is compiled at once and not read twice, and Chrome caches the result.
    return (
        f"export default ({start}wasmExports=Object.fromEntries({names}.map(n=>[n,instance.exports[n]]));{rest}"
        f"var {','.join(declared)};function assignWasmExports(wasmExports){{{';'.join(kept)}}}{function});"
    )
