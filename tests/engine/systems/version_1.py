"""Games that release 0.2.0 saved in the middle of an action, when the systems referred to places by name."""

from pathlib import Path

from tests.engine.playing import Playing


def saved_by_version_1(system):
    return Playing.imported((Path(__file__).parent / f"version-1/{system}.rollbook.json").read_text("utf-8"))
