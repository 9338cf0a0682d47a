"""A plain folder was written for Obsidian, GitHub or Jekyll. Where they read a page differently, follow them."""

import re
import string
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.extensions.attr_list import AttrListTreeprocessor
from markdown.inlinepatterns import InlineProcessor, SimpleTagInlineProcessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from site_hooks.reading.elements import composed
from site_hooks.rendering.markdown.boxes import OpenBoxes, Shortcodes
from site_hooks.rendering.markdown.lines import tab_tables
from site_hooks.rendering.markdown.lists import ITEM, TABLE_START, NestLists
from site_hooks.rendering.markdown.pandoc import PIPE, DropFillers, PandocTables
from site_hooks.sources.private_forms import HIDING

# Jekyll's `{: .class }` and `{:toc}`, the fences of Pandoc's and Quarto's boxes, and `[TOC]`, which the theme shows.
STYLING = re.compile(r"\{:[^{}\n]*\} *$|(?<=\))\{:[^{}\n]*\}|^:{3,}(?: *\{.*\}| *[\w-]*) *$|^\[TOC\]$", re.MULTILINE)
WIKILINK_PIPE = re.compile(r"(\[\[[^\[\]|\n]*)(?<!\\)\|(?=[^\[\]|\n]*\]\])")
# Obsidian's tags, which Markdown would take for headings.
TAG = re.compile(r"^(?=#[a-z]|(?:#[\w/-]++ *)++$)", re.MULTILINE)
PIPED_RULE = re.compile(r"\|[|: ]*+-[|: -]*")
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


class TabTables(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        lines = list(lines)
        for at, (header, *rows) in reversed(list(tab_tables(lines))):
            piped = [f"| {' | '.join(row)} |" for row in (header, ["-"] * len(header), *rows)]
            lines[at : at + len(rows) + any(header)] = ["", *piped, ""]
        return lines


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


class OtherSyntax(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        lines = [WIKILINK_PIPE.sub(r"\1\\|", line) if "[[" in line else line for line in lines]
        return TAG.sub(r"\\", STYLING.sub(kept_styling, "\n".join(lines))).split("\n")


def kept_styling(found: re.Match[str]) -> str:
    """What hides a block must be obeyed, and a heading's id is what links lead to."""
    line = found.string[found.string.rfind("\n", 0, found.start()) + 1 : found.start()]
    return found[0] if re.search(HIDING, found[0]) or (line.startswith("#") and "#" in found[0]) else ""


class Attributes(AttrListTreeprocessor):
    def run(self, doc: Element) -> None:
        """Few pages have any, and looking for them element by element is slow."""
        if "{" in "".join(doc.itertext()):
            super().run(doc)


def ids_and_hiding(md: Markdown) -> Treeprocessor:
    """Only `{#id}`, `{.class}` and what hides a block. Other braces, as in `Goblin {CR 1}`, are text."""
    braces = rf"\{{:? *((?:\.[\w-]+ +)*[#.][^\W\d][^{{}}\n]*|(?<=[: ])[^{{}}\n]*(?:{HIDING})[^{{}}\n]*)\}}"
    processor = Attributes(md)
    patterns = {"HEADER_RE": rf" +{braces} *$", "BLOCK_RE": rf"\n *{braces} *$", "INLINE_RE": rf"^{braces}"}
    vars(processor).update({name: re.compile(pattern) for name, pattern in patterns.items()})
    return processor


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
        # Before the source's lines are kept (33), and after they are stamped (30).
        md.preprocessors.register(ComposeAccents(md), "dialects-accents", 35)
        md.preprocessors.register(PandocTables(md), "dialects-pandoc", 34)
        md.preprocessors.register(Shortcodes(md), "dialects-shortcodes", 34)
        md.treeprocessors.register(DropFillers(md), "dialects-pandoc", 28)
        # These come after the source's lines are kept (33). Fences are put aside at 25, and raw HTML at 20.
        md.preprocessors.register(TabTables(md), "dialects-tabs", 32)
        md.preprocessors.register(OtherSyntax(md), "dialects-syntax", 22)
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
        md.treeprocessors.register(ids_and_hiding(md), "dialects-attributes", 8)
        # Either side of inline markup (20).
        md.treeprocessors.register(SkipPlainText(md), "dialects-plain-text", 21)
        md.treeprocessors.register(PipesInCode(md), "dialects-pipes", 19)
