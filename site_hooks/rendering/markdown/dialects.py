"""A plain folder was written for Obsidian, GitHub or Jekyll. Where they read a page differently, follow them."""

import re
import string
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.inlinepatterns import SimpleTagInlineProcessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from site_hooks.reading.elements import composed
from site_hooks.rendering.markdown.boxes import OpenBoxes, Shortcodes
from site_hooks.rendering.markdown.pandoc import DropFillers, PandocTables

# Jekyll's `{: .class }` and `{:toc}`, the fences of Pandoc's and Quarto's boxes, and `[TOC]`, which the theme shows.
STYLING = re.compile(r"\{:[^{}\n]*\} *$|(?<=\))\{:[^{}\n]*\}|^:{3,}(?: *\{.*\}| *[\w-]*) *$|^\[TOC\]$", re.MULTILINE)
WIKILINK_PIPE = re.compile(r"(\[\[[^\[\]|\n]*)(?<!\\)\|(?=[^\[\]|\n]*\]\])")
# Obsidian's tags, which Markdown would take for headings.
TAG = re.compile(r"^(?=#[a-z]|(?:#[\w/-]++ *)++$)", re.MULTILINE)
ITEM = re.compile(r"(?:[-*+]|\d+\.) +\S")
BRACKET_NUMBER = re.compile(r"^( *\d{1,3})\)(?= +\S)")
TABLE_START = re.compile(r"^(?! {4}|>).*\|.*\n {0,3}(?=.*\|)[|: ]*-[|: -]*$", re.MULTILINE)
AFTER_TABLE = re.compile(r"^(?:#{1,6} |> |\{\{[<%]|\{%|(?![^\n]*\|)(?:[-*+] |\d+\. |-{3,} *$|</?\w))", re.MULTILINE)
LIST_START = re.compile(r"^ {0,3}(?:[-*+]|1\.) +\S", re.MULTILINE)
RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,} *$")
MARKUP = re.compile(r"[\\`*_\[<&~=\n]")


class ComposeAccents(Preprocessor):
    """An accent apart from its letter would shift Pandoc's columns, and be dropped from a heading's id."""

    def run(self, lines: list[str]) -> list[str]:
        return list(map(composed, lines))


class OtherSyntax(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        lines = [WIKILINK_PIPE.sub(r"\1\\|", line) if "[[" in line else line for line in lines]
        return TAG.sub(r"\\", STYLING.sub("", "\n".join(lines))).split("\n")


class NestLists(Preprocessor):
    """Others nest a list by two spaces. Markdown wants four, and would make the sub-items rows of their own."""

    def run(self, lines: list[str]) -> list[str]:
        nested: list[str] = []
        in_paragraph = False  # A later paragraph of an item, which would swallow the next item.
        bullets: list[int] = []  # Where the bullet of each open item stands.
        for line in lines:
            text = BRACKET_NUMBER.sub(r"\1.", line).lstrip(" ")
            indent = len(line) - len(line.lstrip(" "))
            while text and bullets and indent < bullets[-1] + 2:
                bullets.pop()
            if ITEM.match(text) and not RULE.match(text) and (bullets or indent < 4):
                line = "    " * len(bullets) + text
                bullets.append(indent)
                nested += [""] * in_paragraph
                in_paragraph = False
            elif text and bullets:
                line = " " * max(indent, 4 * len(bullets)) + text
                if nested[-1].startswith(" ") and nested[-2] and TABLE_START.match(f"{nested[-1].strip()}\n{text}"):
                    nested.insert(-1, "")
                    in_paragraph = True
                in_paragraph = in_paragraph or not nested[-1]
            else:
                in_paragraph = False
            nested.append(line)
        return nested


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


class SparePlainText(Treeprocessor):
    """Most cells hold no markup, and trying every pattern on each is half the time that Markdown takes."""

    def run(self, root: Element) -> None:
        for element in root.iter():
            if element.text and not MARKUP.search(element.text):
                element.text = AtomicString(element.text)


class DialectsExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS = list(string.punctuation)
        # Before the source's lines are kept (33), and after they are stamped (30).
        md.preprocessors.register(ComposeAccents(md), "dialects-accents", 35)
        md.preprocessors.register(PandocTables(md), "dialects-pandoc", 34)
        md.preprocessors.register(Shortcodes(md), "dialects-shortcodes", 34)
        md.treeprocessors.register(DropFillers(md), "dialects-pandoc", 28)
        # These come after the source's lines are kept (33). Fences are put aside at 25, and raw HTML at 20.
        md.preprocessors.register(OtherSyntax(md), "dialects-syntax", 22)
        md.preprocessors.register(OpenBoxes(md), "dialects-boxes", 21)
        md.preprocessors.register(NestLists(md), "dialects-lists", 19)
        md.parser.blockprocessors.register(MissingBlankLines(md.parser), "dialects-blank-lines", 77)
        for tag, mark in (("mark", "=="), ("del", "~~")):
            pattern = rf"({mark})(?![\s=~])(.+?)(?<!\s){mark}"
            md.inlinePatterns.register(SimpleTagInlineProcessor(pattern, tag), f"dialects-{tag}", 65)
        # Either side of inline markup (20).
        md.treeprocessors.register(SparePlainText(md), "dialects-plain-text", 21)
        md.treeprocessors.register(PipesInCode(md), "dialects-pipes", 19)
