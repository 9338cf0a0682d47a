"""Takes what is private out of a note's Markdown: comments, secret callouts and hidden HTML.

Each of those starts with an opener such as `%%`, which is kept only where it is surely shown as code.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from site_hooks.faults import Fault
from site_hooks.sources.code import FENCE, Code, Render, may_be_code, shown_as_code, upsets_code
from site_hooks.sources.private_forms import (
    BLOCK,
    BLOCK_CLUES,
    COMMENT,
    COMMENT_CLUES,
    GAP,
    MARKER,
    SECRET_FENCE,
    attributed_block,
    box_end,
    comment_end,
    element_end,
    is_private_block,
    line_end,
    line_start,
    may_be_advice,
)

ELSE = re.compile(r"\{%-?\s*els(?:e|if)\b")
BLANK_LINE = re.compile(r"\n[ \t>]*\n")
NEW_BLOCK = re.compile(r"#{1,6} |[-*+] |\d+[.)] |\[!")

MOST_PROBES = 10
"""A note is rendered again after each comment that may have changed what is code, but not without end."""

Span = tuple[int, int]


@dataclass
class Redaction:
    """`run` takes the private text out of `text`. Every line keeps its number."""

    text: str
    render: Render | None = None
    """With none, nothing is code."""
    keep: Callable[[re.Match[str]], bool] = lambda opener: False
    """Whether an HTML comment is an instruction to some other tool."""
    removed: list[str] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    long_comment: int | None = None
    """The line of the first `%%` that is closed on a later line."""
    lines_kept: int | None = None
    """Where the page must end, once it is unclear which `%%` lacks its partner."""

    def run(self) -> "Redaction":
        if holds(self.text, "```", "~~~"):
            self.text = FENCE.sub(self.drawn_fence, self.text)
        self.remove(self.comments, self.comment_span)
        if self.lines_kept:
            *kept, rest = self.text.split("\n", self.lines_kept)
            self.removed.append(rest)
            self.text = "\n".join([*kept, blanked(rest, [(0, len(rest))], GAP)])
        self.remove(self.blocks, self.block_span)
        return self

    def comments(self) -> list[re.Match[str]]:
        found = COMMENT.finditer(self.text) if holds(self.text, *COMMENT_CLUES) else ()
        return [at for at in found if not (at["html"] and (MARKER.match(self.text, at.start()) or self.keep(at)))]

    def blocks(self) -> list[re.Match[str]]:
        if not holds(self.text.lower(), *BLOCK_CLUES):
            return []
        return list(filter(is_private_block, BLOCK.finditer(self.text)))

    def remove(self, find: Callable[[], list[re.Match[str]]], span_of: Callable[[re.Match[str]], Span]) -> None:
        probes = 0
        while openers := find():
            probes += 1
            render = self.render if probes <= 2 * MOST_PROBES else None
            probed = may_be_code(self.text, openers) if render else []
            code = shown_as_code(self.text, probed, render) if render and probed else Code(set(), set())
            spans: list[Span] = []
            for opener in openers:
                if opener.start() in code.sure or (spans and opener.start() < spans[-1][1]):
                    continue
                spans.append(span_of(opener))
                if opener.start() in code.doubtful:
                    cause = "it is unclear whether this is code, so what looks private is left out"
                    is_short = not BLANK_LINE.search(self.text, *spans[-1])
                    self.report(opener.start(), cause, "if it is code, look for a stray backtick", note=is_short)
                more_to_judge = bool(probed) and probed[-1].start() >= spans[-1][1]
                if more_to_judge and probes < MOST_PROBES and upsets_code(self.text, *spans[-1]):
                    break
            if not spans:
                return
            self.removed += [self.text[start:end] for start, end in spans]
            self.text = blanked(self.text, spans, GAP)

    def comment_span(self, opener: re.Match[str]) -> Span:
        if end := comment_end(opener):
            if opener["if_false"] and ELSE.search(self.text, opener.end(), end):
                cause = "the else of this {% if false %} is left out with it"
                self.report(opener.start(), cause, "to publish it, move it below the endif", note=True)
            if opener["obsidian"] and self.long_comment is None and "\n" in self.text[opener.start() : end]:
                self.long_comment = self.text.count("\n", 0, opener.start()) + 1
            return opener.start(), end
        start, end = self.unclosed(opener, "section for the GM" if opener["section"] else opener[0])
        if not opener["obsidian"]:
            return start, end
        # This may be a closer whose opener was taken by a stray %% further up. The comments between would then show.
        first = self.text.find("%%", line_start(self.text, start), start)
        if self.long_comment and (first >= 0 or not self.text[opener.end() : line_end(self.text, start)].strip()):
            self.lines_kept = self.long_comment
            self.faults[-1] = self.faults[-1]._replace(
                line=self.long_comment,
                cause="this %% or a later one is never closed, so the rest of the page is left out",
            )
        return first if first >= 0 else start, end

    def block_span(self, opener: re.Match[str]) -> Span:
        if opener["callout"] or opener["admonition"] or opener["box"]:
            self.report_advice(opener.start(), opener[0])
        if opener["callout"] or opener["admonition"]:
            return opener.start(), self.callout_end(opener) if opener["callout"] else self.admonition_end(opener)
        if opener["attribute_line"]:
            return attributed_block(opener)
        if opener["span"]:
            return opener.span()
        if opener["tag"] and not opener["attributes"].strip():
            cause = "nobody would see this <template>, so it is left out"
            self.report(opener.start(), cause, "to keep it for a script, give it an id", note=True)
        if end := box_end(opener) if opener["box"] else element_end(opener):
            return opener.start(), end
        return self.unclosed(opener, "secret box" if opener["box"] else f"hidden <{opener['tag']}>")

    def callout_end(self, opener: re.Match[str]) -> int:
        """Text straight under a quote belongs to it, even without a `>`."""
        depth = self.text.count(">", line_start(self.text, opener.start()), opener.start()) + 1
        end = line_end(self.text, opener.end())
        while end < len(self.text):
            line = self.text[end + 1 : line_end(self.text, end + 1)]
            marks, words = split_quote(line)
            if marks.count(">") < depth and GAP not in marks:
                if not words or NEW_BLOCK.match(words):
                    break
                cause = "this line runs on from a secret callout, so it is left out"
                self.report(end + 1, cause, "to publish it, put a blank line above it", note=True)
            end += len(line) + 1
        return end

    def admonition_end(self, opener: re.Match[str]) -> int:
        column = len(self.text[line_start(self.text, opener.start()) : opener.start()].expandtabs(4))
        end = at = line_end(self.text, opener.end())
        while at < len(self.text):
            marks, words = split_quote(self.text[at + 1 : line_end(self.text, at + 1)])
            if words and len(marks.expandtabs(4)) <= column and GAP not in marks:
                break
            at = line_end(self.text, at + 1)
            end = at if words else end
        return end

    def drawn_fence(self, fence: re.Match[str]) -> str:
        """Obsidian draws these fences as diagrams and callouts, so their authors never see them as code."""
        language = fence["language"].lower()
        if language.startswith("mermaid") and fence[0].rstrip().endswith(fence["fence"]):
            # A directive is no comment, so its signs must not be taken for one.
            return re.sub(r"%%(?!\{.*\}%%).*|(%%\{.*\}%%)", lambda found: found[1] or GAP, fence[0])
        if SECRET_FENCE.match(language):
            self.report_advice(fence.start(), language)
            self.removed.append(fence[0])
            return blanked(fence[0], [(len(fence["lead"]), len(fence[0]))], GAP)
        return fence[0]

    def unclosed(self, opener: re.Match[str], name: str) -> Span:
        cause = f"this {name} is never closed, so the rest of the page is left out"
        self.report(opener.start(), cause, "close it, or put it in backticks")
        return opener.start(), len(self.text)

    def report_advice(self, at: int, opening: str) -> None:
        """Once for a page, since a vault may have hundreds."""
        cause = "this callout may be for the GM alone, so it is left out, with any others like it"
        if may_be_advice(opening) and all(fault.cause != cause for fault in self.faults):
            self.report(at, cause, "to publish it, make it a note; if it is private, make it gm-only", note=True)

    def report(self, at: int, cause: str, remedy: str, note: bool = False) -> None:
        self.faults.append(Fault("", self.text.count("\n", 0, at) + 1, cause, remedy, note))


def without_comments(text: str) -> str:
    """For a title or other short text, which has no code."""
    return re.sub(rf"[ \t]*(?:{GAP}\s*)+", " ", MARKER.sub(GAP, Redaction(text).run().text)).strip()


def holds(text: str, *clues: str) -> bool:
    """Far quicker than a pattern, and most notes hold none."""
    return any(clue in text for clue in clues)


def blanked(text: str, spans: Iterable[Span], filler: str) -> str:
    """Each line of each span becomes `filler`."""
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], filler + f"\n{filler}" * text.count("\n", max(start, done), end)]
        done = end
    return "".join([*pieces, text[done:]])


def split_quote(line: str) -> tuple[str, str]:
    words = line.lstrip(f" \t>{GAP}")
    return line[: len(line) - len(words)], words
