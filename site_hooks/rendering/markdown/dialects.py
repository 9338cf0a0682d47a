"""A plain folder was written for Obsidian, GitHub or Jekyll. Where they read a page differently, follow them."""

import re
import string
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.inlinepatterns import InlineProcessor, SimpleTagInlineProcessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from site_hooks.reading.elements import composed
from site_hooks.rendering.markdown.attributes import Attributes, DropStyling
from site_hooks.rendering.markdown.boxes import OpenBoxes, Shortcodes
from site_hooks.rendering.markdown.lists import ITEM, TABLE_START, NestLists
from site_hooks.rendering.markdown.pandoc import PIPE, DropFillers, PandocTables
from site_hooks.rendering.markdown.spaced_rows import PIPED_RULE, JoinSpacedRows

WIKILINK_PIPE = re.compile(r"(\[\[[^\[\]|\n]*)(?<!\\)\|(?=[^\[\]|\n]*\]\])")
OBSIDIAN_TAG = re.compile(r"^(?=#[a-z]|(?:#[\w/-]++ *)++$)", re.MULTILINE)
AFTER_TABLE = re.compile(r"^(?:#{1,6} |> |\{\{[<%]|\{%|(?![^\n]*\|)(?:[-*+] |\d+\. |-{3,} *$|</?\w))", re.MULTILINE)
LIST_START = re.compile(r"^ {0,3}(?:[-*+]|1\.) +\S", re.MULTILINE)
MARKUP = re.compile(r"[\\`*_\[<&~=\n]")
TASK = re.compile(r"\[([ xX])\] +")
# Not after a stashed tag, which may be a link's own. Closing punctuation belongs to the sentence.
BARE_URL = (
    r"[hw](?<![^\W_].|[\x03/\[=].)(?:(?<=h)ttps?://|(?<=w)ww\.)"
    r"(?:[^\s<>()\[\]|\x02\"]|\([^\s()]*\))+(?<![.,:;!?*_~'”’])"
)


class ComposeAccents(Preprocessor):
    """An accent apart from its letter would shift Pandoc's columns, and be dropped from a heading's id."""

    def run(self, lines: list[str]) -> list[str]:
        return list(map(composed, lines))


class EvenRules(Preprocessor):
    """Jekyll shows a table even if its header and its |---| row differ in length."""

    def run(self, lines: list[str]) -> list[str]:
        lines = list(lines)
        for at in range(1, len(lines) - 1):
            if PIPED_RULE.fullmatch(lines[at]) and not (at > 1 and lines[at - 2].startswith("|")):
                header, rule, row = (PIPE.split(line.strip()[1:].removesuffix("|")) for line in lines[at - 1 : at + 2])
                marks = [cell for cell in rule if "-" in cell]
                # A pipe within code parts no cells, so those cannot be counted here.
                if lines[at - 1][:1] == "|" and "`" not in lines[at - 1] and not len(header) == len(rule) == len(marks):
                    width = max(len(header), len(row))
                    lines[at - 1] = f"|{'|'.join([*header, *' ' * width][:width])}|"
                    lines[at] = f"|{'|'.join([*marks, *'-' * width][:width])}|"
        return lines


class EscapeObsidian(Preprocessor):
    """Markdown would take a `#tag` for a heading, and the pipe in `[[Note|words]]` for the end of a cell."""

    def run(self, lines: list[str]) -> list[str]:
        lines = [WIKILINK_PIPE.sub(r"\1\\|", line) if "[[" in line else line for line in lines]
        return OBSIDIAN_TAG.sub(r"\\", "\n".join(lines)).split("\n")


class TaskLists(Treeprocessor):
    """The boxes are characters, since a tick would not be saved."""

    def run(self, root: Element) -> None:
        for item in root.iter("li"):
            block = item[0] if len(item) and item[0].tag == "p" and not (item.text or "").strip() else item
            if box := TASK.match(block.text or ""):
                block.text = ("☐ " if box[1] == " " else "☑ ") + box.string[box.end() :]


class BareUrls(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        link = Element("a", href=m[0] if "://" in m[0] else f"https://{m[0]}")
        link.text = AtomicString(m[0])
        return link, m.start(), m.end()


class MissingBlankLines(BlockProcessor):
    """Others start a table or a list straight under text, and end a table at a heading or a template's tag."""

    def test(self, parent: Element, block: str) -> bool:
        return bool(boundary(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        at = boundary(blocks[0])
        blocks[:1] = blocks[0][: at - 1], blocks[0][at:]


def boundary(block: str) -> int:
    """Where a second block starts inside this one, or 0."""
    table = TABLE_START.search(block) if "|" in block else None
    if table and table.start():
        return table.start()
    found = AFTER_TABLE.search(block, table.end()) if table else LIST_START.search(block)
    return found.start() if found and not ITEM.match(block.lstrip(" ")) else 0


class PipesInCode(Treeprocessor):
    """Code does not show the backslash that kept its pipe from ending a cell."""

    def run(self, root: Element) -> None:
        for code in root.iter("code"):
            if code.text and "[[" in code.text:
                code.text = AtomicString(code.text.replace("\\|", "|"))
        for code in root.iterfind(".//table//code"):
            code.text = AtomicString((code.text or "").replace("\\|", "|"))


class SkipPlainText(Treeprocessor):
    """Most cells hold no markup, and trying every pattern on each is half the time that Markdown takes."""

    def run(self, root: Element) -> None:
        for element in root.iter():
            if (text := element.text) and not (MARKUP.search(text) or "://" in text or "www." in text):
                element.text = AtomicString(text)


class DialectsExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS = list(string.punctuation)
        # The preprocessors come before the source's lines are kept (33), and fillers go once lines are stamped (30).
        md.preprocessors.register(ComposeAccents(md), "dialects-accents", 35)
        md.preprocessors.register(JoinSpacedRows(md), "dialects-spaced-rows", 34.5)
        md.preprocessors.register(PandocTables(md), "dialects-pandoc", 34)
        md.preprocessors.register(Shortcodes(md), "dialects-shortcodes", 34)
        md.treeprocessors.register(DropFillers(md), "dialects-pandoc", 28)
        # These come after the source's lines are kept (33). Fences are put aside at 25, and raw HTML at 20.
        md.preprocessors.register(DropStyling(md), "dialects-styling", 23)
        md.preprocessors.register(EscapeObsidian(md), "dialects-obsidian", 22)
        md.preprocessors.register(EvenRules(md), "dialects-rules", 21.5)
        md.preprocessors.register(OpenBoxes(md), "dialects-boxes", 21)
        md.preprocessors.register(NestLists(md), "dialects-lists", 19)
        md.parser.blockprocessors.register(MissingBlankLines(md.parser), "dialects-blank-lines", 77)
        for tag, mark in (("mark", "=="), ("del", "~~")):
            pattern = rf"({mark})(?![\s=~])(.+?)(?<!\s){mark}"
            md.inlinePatterns.register(SimpleTagInlineProcessor(pattern, tag), f"dialects-{tag}", 65)
        # After links and raw HTML (90 and up), and before emphasis.
        md.inlinePatterns.register(BareUrls(BARE_URL, md), "dialects-urls", 73)
        md.treeprocessors.register(TaskLists(md), "dialects-tasks", 26)
        md.treeprocessors.register(Attributes(md), "dialects-attributes", 8)
        # Either side of inline markup (20).
        md.treeprocessors.register(SkipPlainText(md), "dialects-plain-text", 21)
        md.treeprocessors.register(PipesInCode(md), "dialects-pipes", 19)
