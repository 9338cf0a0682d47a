import os
import subprocess

from site_hooks.commands.host import ROLLBOOK
from tests.site.folders import write


def test_piped_output_holds_any_character(tmp_path):
    write(tmp_path, {"a.md": "# Inn\n\n| d2 | Who |\n|---|---|\n| 1-2 | 1d4 ゴブリン |"})
    command = [*ROLLBOOK, "roll", "a#inn", "--book", tmp_path, "--dice", "1,3"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True)
    assert "→ 3 ゴブリン" in done.stdout.decode()
