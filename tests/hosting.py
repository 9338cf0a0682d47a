"""The real `rollbook host`, on loopback, in a process of its own."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from site_hooks.commands.host import ROLLBOOK


class Host:
    """`home` stands in for the user's home folder, where the last address is kept."""

    def __init__(self, book: Path, home: Path, *options: str, command: Sequence[str] = ROLLBOOK) -> None:
        self.process = subprocess.Popen(
            [*command, "host", book, "--bind", "127.0.0.1", "--port", "0", *options],
            env=os.environ | {"XDG_STATE_HOME": str(home), "XDG_DATA_HOME": str(home), "PYTHONUTF8": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.said = ""
        address = self.wait_for(r"The book is at (https?://[\d.]+:(\d+)/)")
        self.url, self.port = address[1], int(address[2])
        self.card = self.wait_for(r"to print: (\S+)")[1]

    @property
    def tables(self) -> str:
        return self.wait_for(r"eyes alone: (\S+)")[1]

    def wait_for(self, pattern: str) -> re.Match[str]:
        assert self.process.stdout
        while not (found := re.search(pattern, self.said)):
            line = self.process.stdout.readline()
            assert line, self.said
            self.said += line
        return found

    def stop(self) -> None:
        if self.process.returncode is None:
            self.process.terminate()
            self.said += self.process.communicate()[0]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
