"""What the processors of blocks share."""

import re
from abc import ABC, abstractmethod
from xml.etree.ElementTree import Element

from markdown.blockprocessors import BlockProcessor


class WithinBlock(BlockProcessor, ABC):
    """Reads lines that may stand in the middle of a block. Those before and after them are blocks of their own."""

    clue: str
    """Text that every match holds, and that is quicker to look for."""
    pattern: re.Pattern[str]

    def test(self, parent: Element, block: str) -> bool:
        return self.clue in block and bool(self.pattern.search(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        block = blocks.pop(0)
        found = self.pattern.search(block)
        assert found
        if before := block[: found.start()].rstrip():
            self.parser.parseBlocks(parent, [before])
        self.read(parent, found)
        if (after := block[found.end() :]).strip():
            blocks.insert(0, after.lstrip("\n"))

    @abstractmethod
    def read(self, parent: Element, found: re.Match[str]) -> None: ...
