"""The browser code's imports run one way, as `lint-imports` has Python's do."""

import re

from site_hooks.enhancing.runtime.stages import WEB

# Each may import only from those before it.
ORDER = "worker config storage theme page words packed components engine head saves offline play tables shared main"
LAYERS = ORDER.split()


def layer(file):
    return LAYERS.index(file.resolve().relative_to(WEB).parts[0].removesuffix(".ts"))


def test_no_part_imports_a_later_one():
    imports = [
        (file, file.parent / path)
        for file in WEB.rglob("*.ts")
        for path in re.findall(r'from "(\..*\.ts)"', file.read_text("utf-8"))
    ]
    assert imports
    assert [(file, imported) for file, imported in imports if layer(imported) > layer(file)] == []


def test_only_the_theme_adapter_knows_material():
    marks = re.compile(r"\bmd-|dataset\.md|__md_|__config|document\$|location\$|Material")
    others = [file for file in WEB.rglob("*.*") if file.parent.name != "theme"]
    assert [(file.name, found) for file in others if (found := marks.findall(file.read_text("utf-8")))] == []
