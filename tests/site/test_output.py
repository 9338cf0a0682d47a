import pytest

from pyengine.errors import InputError
from site_hooks.delivery.output import check_output, list_files, replace_site
from site_hooks.sources.files import FILE_LIST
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
