"""The files that a site needs to run the engine, each named for its content so that it can be cached for ever."""

import gzip
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from pyengine.data import BookData
from site_hooks.enhancing.runtime.assets import ensure_assets

FOLDER = "rollbook"
NOTICES = Path(__file__).with_name("NOTICES.txt")


@dataclass(frozen=True)
class Runtime:
    head: str
    """The script that is written into each page."""
    script: str
    stylesheet: str
    config: dict[str, dict[str, object]]
    """What `web/engine/loader.ts` needs to know: the path and size of each file that the worker loads."""
    files: dict[str, bytes]
    """By path from the site's root."""

    def install(self, site: Path) -> None:
        (site / FOLDER).mkdir(parents=True, exist_ok=True)
        for path, content in self.files.items():
            (site / path).write_bytes(content)


def prepare(data: BookData, folder: Path) -> Runtime:
    """The runtime for one book, whose own Python is in `folder`."""
    assets = ensure_assets()
    files = {f"{FOLDER}/{NOTICES.name}": NOTICES.read_bytes()}

    def add(name: str, content: bytes | None = None) -> str:
        content = (assets / name).read_bytes() if content is None else content
        file = PurePosixPath(FOLDER, name)
        path = str(file.with_stem(f"{file.stem}.{hashlib.sha256(content).hexdigest()[:12]}"))
        files[path] = content
        return path

    # `.bin` is gzip. Under its usual name, some servers would unpack it on the way and others not.
    loaded = {
        "worker": add("worker.js"),
        "pyodide": add("pyodide.js"),
        "wasm": add("pyodide.bin"),
        "library": add("library.bin"),
        "engine": add("engine.bin"),
        "book": add("book.bin", gzip.compress(json.dumps(data, separators=(",", ":")).encode(), 6, mtime=0)),
    }
    modules = set(data["systems"].values())
    if own := sorted(module for module in modules if not module.startswith("pyengine.")):
        from site_hooks.enhancing.runtime.own_python import bundle

        bundled, imported = bundle(own, folder, assets)
        loaded |= {"own": add("own.bin", bundled), "fullLibrary": add("python_stdlib.zip")}
        modules |= imported
    for name in sorted({module.split(".")[2] for module in modules if module.startswith("pyengine.systems.")}):
        loaded[f"system:{name}"] = add(f"system-{name}.bin")
    config = {part: {"path": path, "size": len(files[path])} for part, path in loaded.items()}
    return Runtime((assets / "head.js").read_text("utf-8"), add("page.js"), add("page.css"), config, files)
