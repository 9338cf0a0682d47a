import errno
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from zipfile import ZipFile

import pytest

from pyengine.errors import InputError
from site_hooks.book import build_book, pack_book
from site_hooks.delivery.output import check_output, list_files, lock, replace_site
from site_hooks.sources.exclusions import FILE_LIST
from tests.site.folders import snapshot, write


def publish(built, out, files):
    check_output(out)
    list_files(write(built, files))
    replace_site(built, out)


def test_a_build_removes_its_own_old_files_and_no_others(tmp_path):
    out = tmp_path / "out"
    publish(tmp_path / "first", out, {"old/index.html": "old", "index.html": "1"})
    write(out, {"CNAME": "mine", "notes/mine.txt": "mine"})
    publish(tmp_path / "second", out, {"index.html": "2"})
    assert snapshot(out) == {"CNAME": b"mine", "notes/mine.txt": b"mine", "index.html": b"2", FILE_LIST: b"index.html"}
    assert not (out / "old").exists()


@pytest.mark.parametrize("out", [".", "thesis.txt"])
def test_a_place_that_it_did_not_make_is_refused(tmp_path, out):
    with pytest.raises(InputError, match="-d"):
        check_output(write(tmp_path, {"thesis.txt": "mine"}) / out)


def test_a_list_cannot_name_files_outside_the_site(tmp_path):
    write(tmp_path, {"thesis.txt": "mine", f"out/{FILE_LIST}": f"../thesis.txt\n{tmp_path}/thesis.txt"})
    publish(tmp_path / "built", tmp_path / "out", {"index.html": ""})
    assert (tmp_path / "thesis.txt").exists()


@pytest.mark.parametrize("mine", ["extra/index.html", "Extra/INDEX.html", "extra", "extra/index.html/notes.txt"])
def test_a_file_added_by_hand_is_never_overwritten(tmp_path, mine):
    out = tmp_path / "out"
    publish(tmp_path / "first", out, {"index.html": "1"})
    before = snapshot(write(out, {mine: "mine"}))
    with pytest.raises(InputError, match="did not make this"):
        publish(tmp_path / "second", out, {"index.html": "2", "extra/index.html": "2"})
    assert snapshot(out) == before


def test_a_file_may_become_a_folder_and_back(tmp_path):
    for number, file in enumerate(["map", "map/index.html", "map"]):
        publish(tmp_path / str(number), tmp_path / "out", {file: "text"})
        assert set(snapshot(tmp_path / "out")) == {file, FILE_LIST}


OLD = {"index.html": "old", "a/index.html": "old", "gone/index.html": "old", "app.1.js": "old"}
NEW = {"index.html": "new", "a/index.html": "new", "b/index.html": "new", "app.2.js": "new"}
KILLED = """
import os, sys
from pathlib import Path
from site_hooks.delivery.output import replace_site
left = int(sys.argv[3])
def die_in_time(event, arguments):
    global left
    if event in ("os.rename", "os.remove") and (left := left - 1) < 0:
        os._exit(9)
sys.addaudithook(die_in_time)
replace_site(Path(sys.argv[1]), Path(sys.argv[2]))
"""


@pytest.mark.parametrize("changes", [0, 5, 6, 7, 8, 9, 10, 11, 12])
def test_a_build_that_is_killed_leaves_every_page_whole(tmp_path, changes):
    out = tmp_path / "out"
    publish(tmp_path / "first", out, OLD)
    list_files(write(tmp_path / "second", NEW))
    assert subprocess.run([sys.executable, "-c", KILLED, tmp_path / "second", out, str(changes)]).returncode == 9
    left = snapshot(out)
    for page in ("index.html", "a/index.html"):
        assert {b"old": "app.1.js", b"new": "app.2.js"}[left[page]] in left
    publish(tmp_path / "third", out, {"index.html": "3"})
    assert set(snapshot(out)) == {"index.html", FILE_LIST}


def test_a_full_disk_leaves_the_old_site(tmp_path, monkeypatch):
    def no_room(source, target):
        Path(target).write_text("ha")
        raise OSError(errno.ENOSPC, "No space left on device")

    publish(tmp_path / "first", tmp_path / "out", OLD)
    before = snapshot(tmp_path / "out")
    monkeypatch.setattr(shutil, "move", no_room)
    with pytest.raises(OSError, match=r"^\[Errno 28\] No space left on device$"):
        publish(tmp_path / "second", tmp_path / "out", NEW)
    assert snapshot(tmp_path / "out") == before


def test_two_builds_take_turns(tmp_path):
    book, out = write(tmp_path / "book", {"index.md": "# Inn"}), tmp_path / "out"
    build_book(book, tmp_path / "warm")
    with ThreadPoolExecutor() as pool:
        with lock(out):
            second = pool.submit(build_book, book, out)
            assert not wait([second], timeout=1).done
        assert (second.result(60) / "index.html").is_file()


def test_a_zip_of_the_book_as_it_was_does_not_stay_in_the_site(tmp_path):
    book, out = write(tmp_path / "book", {"index.md": "# Inn", "plot.md": "SECRET"}), tmp_path / "out"
    pack_book(book, build_book(book, out) / "book.zip")
    ZipFile(out / "photos.zip", "w").close()
    write(book, {"plot.md": "---\npublish: false\n---\nSECRET"})
    build_book(book.rename(tmp_path / "renamed"), out)
    assert [file.name for file in out.glob("*.zip")] == ["photos.zip"]
