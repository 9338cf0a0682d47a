import gzip
import re

import pytest

from site_hooks.enhancing.runtime import prepare, stages


def book(*links):
    return {"tables": [], "walkthroughs": [], "links": dict.fromkeys(links, ""), "systems": {}}


def test_editing_a_book_changes_no_address_but_its_own(tmp_path):
    before, after = prepare(book(), tmp_path), prepare(book("new"), tmp_path)
    assert before.files.keys() ^ after.files.keys() == {before.config["book"]["path"], after.config["book"]["path"]}


def test_a_site_gets_every_file_and_the_licence_notices(tmp_path):
    runtime = prepare(book(), tmp_path)
    runtime.install(tmp_path)
    assert all((tmp_path / file["path"]).stat().st_size == file["size"] for file in runtime.config.values())
    notices = (tmp_path / "rollbook/NOTICES.txt").read_text("utf-8")
    assert "Mozilla Public License Version 2.0" in notices and "PYTHON SOFTWARE FOUNDATION LICENSE" in notices


def test_a_book_carries_only_the_systems_that_it_uses(tmp_path):
    def carried(systems):
        files = prepare(book() | {"systems": systems}, tmp_path).files
        code = b"".join(gzip.decompress(content) for path, content in files.items() if path.endswith(".bin"))
        return set(re.findall(rb"pyengine/systems/(\w+)/", code))

    assert carried({}) == set()
    assert carried({"town-phase": "pyengine.systems.town_phase"}) == {b"town_phase"}
    (tmp_path / "own.py").write_text("from pyengine.systems import realm_events")
    assert carried({"own": "own"}) == {b"realm_events"}


def test_a_stage_runs_when_stale_and_a_failure_leaves_the_last_output(tmp_path, monkeypatch):
    monkeypatch.setattr(stages, "ROOT", tmp_path)
    monkeypatch.setattr(stages, "ASSETS", tmp_path / "assets")
    source, runs = tmp_path / "source", []

    def make(out):
        runs.append(source.read_text())
        (out / "made").write_text(runs[-1])
        int(runs[-1])

    for text in "112":
        source.write_text(text)
        stages.stage("copy", make, [source])
    source.write_text("bad")
    with pytest.raises(ValueError):
        stages.stage("copy", make, [source])
    assert runs == ["1", "2", "bad"]
    assert (tmp_path / "assets/made").read_text() == "2"
