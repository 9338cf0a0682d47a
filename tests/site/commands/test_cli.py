import os
import subprocess
import sys

from site_hooks.commands.host import ROLLBOOK
from tests.site.folders import write


def test_piped_output_holds_any_character(tmp_path):
    write(tmp_path, {"a.md": "# Inn\n\n| d2 | Who |\n|---|---|\n| 1-2 | 1d4 ゴブリン |"})
    command = [*ROLLBOOK, "roll", "a#inn", "--book", tmp_path, "--dice", "1,3"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True)
    assert "→ 3 ゴブリン" in done.stdout.decode()


def test_output_that_nobody_reads_is_no_error():
    with subprocess.Popen([*ROLLBOOK, "odds", "100d100"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as odds:
        odds.stdout.close()
        assert odds.stderr.read() == b""


def test_a_book_with_no_procedures_is_built_without_their_machinery(tmp_path):
    write(tmp_path, {"book/a.md": "# Inn\n\n| d2 | Who |\n|---|---|\n| 1-2 | Cook |"})
    script = "import sys; from site_hooks.commands.cli import main; main(); print(*sys.modules)"
    command = [sys.executable, "-c", script, "build", tmp_path / "book", "-d", tmp_path / "site"]
    imported = set(subprocess.check_output(command, text=True).split())
    assert "site_hooks.enhancing.controls" in imported
    assert not imported & {"pyengine.play.play", "site_hooks.reading.procedures.items"}
