"""PyMdown's snippets (`--8<--`) read files by themselves, so they are given only what is public of each."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from markdown import Extension, Markdown

from site_hooks.faults import Fault
from site_hooks.rendering.markdown.privacy import PrivacyExtension
from site_hooks.sources.exclusions import Exclusions
from site_hooks.sources.files import MARKED_PRIVATE, NOTES, find_exclusion
from site_hooks.sources.front_matter import is_private, without_front_matter
from site_hooks.sources.secrets import Redaction

SECTION_MARK = re.compile(r"<!--\s*-+8<-+\s*\[[^\]\n]*\]\s*-->")


class PublicSnippetsExtension(Extension):
    """The first of `exclusions` whose folder holds a file judges it."""

    def __init__(self, privacy: PrivacyExtension, exclusions: list[Exclusions]) -> None:
        super().__init__()
        self.privacy, self.exclusions = privacy, exclusions

    def extendMarkdown(self, md: Markdown) -> None:
        if "snippet" in md.preprocessors:
            snippets: Any = md.preprocessors["snippet"]
            read_lines: Callable[[str], list[str]] = snippets.read_lines
            snippets.read_lines = lambda file: self.public_lines(Path(file).resolve(), read_lines(file))

    def public_lines(self, path: Path, lines: list[str]) -> list[str]:
        text = "\n".join(lines).removeprefix("\ufeff")
        is_note = path.suffix.lower() in NOTES
        if reason := self.exclusion(path) or (is_note and is_private(text) and MARKED_PRIVATE):
            cause = f"the snippet {path.name} is left out: {reason}"
            line = self.privacy.public.count("\n", 0, max(0, self.privacy.public.find(path.name))) + 1
            self.privacy.faults.append(Fault("", line, cause, "move what is public to a file of its own"))
            return []
        if not is_note:
            return lines
        # The whole note is read, since the lines that a snippet picks may lie within a comment.
        redaction = Redaction(without_front_matter(text), self.privacy.render, is_section_mark).run()
        self.privacy.removed += redaction.removed
        self.privacy.faults += [
            fault._replace(line=1, cause=f"in line {fault.line} of the snippet {path.name}, {fault.cause}")
            for fault in redaction.faults
        ]
        return redaction.text.split("\n")

    def exclusion(self, path: Path) -> str | None:
        within = next((each for each in self.exclusions if path.is_relative_to(each.folder)), None)
        found = within and find_exclusion(path.relative_to(within.folder).as_posix(), within)
        return found[1] if found else None


def is_section_mark(opener: re.Match[str]) -> bool:
    return bool(SECTION_MARK.match(opener.string, opener.start()))
