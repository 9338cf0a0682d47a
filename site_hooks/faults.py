"""What every stage reports to an author."""

from typing import NamedTuple


class Fault(NamedTuple):
    file: str
    line: int
    cause: str
    remedy: str
    note: bool = False
    """A doubtful reading, which may be no mistake at all."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {'note: ' if self.note else ''}{self.cause}; {self.remedy}"
