from zipfile import ZipFile

import pytest

from site_hooks.commands.cli import main
from tests.site.folders import snapshot, write


def contents(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_folders_secrets_and_an_earlier_zip_stay_out(tmp_path, monkeypatch):
    files = {
        "index.md": "# Inn\n\nOpen door %%SECRET%% <!-- SECRET -->\n\n[Take a copy](book.zip) ![Map](map.png)",
        "plot.md": "---\npublish: false\n---\nSECRET",
        ".env": "SECRET",
        "unlinked.txt": "SECRET",
        "map.png": b"picture",
    }
    monkeypatch.chdir(write(tmp_path, files))
    assert main(["pack", "-o", "book.zip"]) == main(["pack", "-o", "book.zip"]) == 0
    packed = contents(tmp_path / "book.zip")
    assert packed["map.png"] == b"picture"
    assert b"Open door" in packed["rollbook/pages/0.js"]
    assert b"Open door" in packed["search/search_index.js"]
    assert [name for name, content in packed.items() if b"SECRET" in content] == []
    assert [name for name in packed if name.endswith((".zip", ".map", ".bin", "service-worker.js"))] == []
    assert set(snapshot(tmp_path)) == {*files, "book.zip"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "index.md"], "must end in .zip"),
        (["-o", "notes.zip"], "is not a zip"),
        (["-o", "photos.zip"], "not a zip that Rollbook made"),
        (["-o", "folder.zip"], "is not a zip"),
        (["nowhere", "-o", "new/book.zip"], "no such folder"),
    ],
)
def test_a_refusal_is_one_line_and_changes_nothing(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(write(tmp_path, {"index.md": "# Inn", "notes.zip": "words", "folder.zip/a.md": "# A"}))
    ZipFile("photos.zip", "w").close()
    before = snapshot(tmp_path)
    assert main(["pack", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert snapshot(tmp_path) == before
