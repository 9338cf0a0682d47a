import json
from types import SimpleNamespace

import pytest
import yaml

from site_hooks.book import read_book
from site_hooks.commands import origin
from site_hooks.commands.cli import main
from site_hooks.sources.settings import id_from_name, read_settings
from tests.site.folders import snapshot, write


def config_of(folder):
    return yaml.safe_load((folder / "mkdocs.yml").read_bytes())


def test_the_starter_is_sound(tmp_path):
    assert main(["new", str(tmp_path / "sunken-march")]) == 0
    reading, data = read_book(tmp_path / "sunken-march")
    assert reading.faults == []
    assert {"2d6", "1d6", "1d4"} <= {roller["dice"] for table in data["tables"] for roller in table["rollers"]}
    assert config_of(tmp_path / "sunken-march")["site_name"] == "Sunken March"


@pytest.mark.parametrize("options", [[], ["--rulebooks"]])
def test_each_new_book_has_its_own_id(tmp_path, options):
    books = [tmp_path / "one/book", tmp_path / "two/book"]
    assert [main(["new", str(book), *options]) for book in books] == [0, 0]
    assert len({config_of(book)["plugins"][0]["rollbook"]["id"] for book in books}) == 2


def test_a_folder_of_markdown_gains_publishing_and_loses_nothing(tmp_path, capsys):
    before = snapshot(write(tmp_path / "notes", {"a.md": "Text", "requirements.txt": "mine", ".gitignore": "mine"}))
    assert main(["new", str(tmp_path / "notes")]) == 0
    after = snapshot(tmp_path / "notes")
    assert before.items() <= after.items()
    assert after.keys() - before.keys() == {"rollbook.yml", ".github/workflows/publish.yml"}
    assert "requirements.txt. It needs this line: rollbook[compile] @ git+" in capsys.readouterr().out
    book_id = read_settings((tmp_path / "notes").rename(tmp_path / "renamed")).id
    assert book_id.startswith(f"{id_from_name(tmp_path / 'notes')}-")
    assert main(["new", str(tmp_path / "renamed"), "--rulebooks"]) == 2


def test_two_folders_of_one_name_get_ids_of_their_own(tmp_path):
    folders = [write(tmp_path / owner / "rules", {"a.md": "Text"}) for owner in ("alice", "bob")]
    assert [main(["new", str(folder)]) for folder in folders] == [0, 0]
    assert len({read_settings(folder).id for folder in folders}) == 2


@pytest.mark.parametrize(
    ("record", "source"),
    [
        (
            {"url": "https://example.com/r", "vcs_info": {"vcs": "git", "commit_id": "1a"}},
            "git+https://example.com/r@1a",
        ),
        ({"url": "file:///rollbook.whl", "archive_info": {}}, origin.UNKNOWN),
    ],
)
def test_requirements_name_where_rollbook_came_from(tmp_path, monkeypatch, record, source):
    monkeypatch.setattr(origin, "distribution", lambda _: SimpleNamespace(read_text=lambda _: json.dumps(record)))
    main(["new", str(tmp_path)])
    assert (tmp_path / "requirements.txt").read_text("utf-8").splitlines()[1:] == [f"rollbook[compile] @ {source}"]
