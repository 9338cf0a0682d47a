"""What Jekyll, Hugo and mdBook would have filled in. Links are resolved, and the rest is named and left out."""

import re

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from site_hooks.faults import Fault
from site_hooks.reading.elements import quote
from site_hooks.rendering.markdown.fences import outside_code
from site_hooks.sources.code import CODE_SPAN
from site_hooks.sources.private_forms import GAP, nested_end

RAW = r"\{%-?\s*raw\s*-?%\}(?P<raw>(?s:.*?))\{%-?\s*endraw\s*-?%\}"
IN_VALUE = r"(?:[^{}\n]|\n(?!\n)|\{\{[^{}]*\}\})*?"
IN_TAG = r"(?:(?!\{%)[\s\S])*?"
TAG = re.compile(rf"{CODE_SPAN.pattern}|{RAW}|\{{%-?(?P<tag>{IN_TAG})-?%\}}|\{{\{{-?(?P<value>{IN_VALUE})-?\}}\}}")
# Homebrewery's boxes and Obsidian's templates have double braces too, and hold text.
SURELY_A_TAG = re.compile(r"""[<%#]|\s*["']|\s*(?:site|page|include)\.|\s+[a-z_][\w.\[\]-]*\s*(?:\|.*)?\s$""")
PATH = r"""["']?(?P<path>[^"'|]*?)["']?"""
LINK = re.compile(rf"\s*(?:link|post_url)\s+{PATH}\s*")
URL = re.compile(
    r"""\s*["'](?P<path>[^"']*)["'](?:\s*\|\s*(?:relative_url|absolute_url|prepend:\s*site\.\w*url))+\s*"""
)
REF = re.compile(rf"[<%]\s*(?:rel)?ref\s+(?:path=)?{PATH}\s*[>%]")
INCLUDE = re.compile(r"\s*(?:#include|include_relative)\s+(?P<path>\S+\.md)\s*")
SITE_ROOT = re.compile(r"\s*site\.(?:baseurl|url|github\.url)\s*(?:\|.*)?")
CONDITIONAL = re.compile(r"\s*(if|unless|case|capture)\b")
HIGHLIGHT = re.compile(r"^( *)\{%-?\s*(?:end)?highlight\b *(\w*).*%\} *$", re.MULTILINE)


class FillTemplates(Preprocessor):
    def __init__(self, md: Markdown, extension: "TemplatesExtension") -> None:
        super().__init__(md)
        self.extension = extension

    def run(self, lines: list[str]) -> list[str]:
        text = "\n".join(lines)
        if "{{" not in text and "{%" not in text:
            return lines
        lines = HIGHLIGHT.sub(r"\1```\2", text).split("\n")
        self.prose = {at for at, _ in outside_code(lines)}
        self.is_liquid = self.extension.jekyll or any("{%" in lines[at] for at in self.prose)
        self.line = self.counted = 0
        text, pieces, done = "\n".join(lines), [], 0
        while tag := TAG.search(text, done):
            self.line += text.count("\n", self.counted, tag.start())
            self.counted = tag.start()
            opening = CONDITIONAL.match(tag["tag"] or "") if self.line in self.prose else None
            end = self.conditional_end(tag, opening[1]) if opening else tag.end()
            filled = GAP + f"\n{GAP}" * text.count("\n", tag.start(), end) if opening else self.fill(tag)
            pieces += [text[done : tag.start()], filled]
            done = end
        return "".join([*pieces, text[done:]]).split("\n")

    def conditional_end(self, tag: re.Match[str], name: str) -> int:
        """Only Jekyll can tell whether it shows this text, which may be the GM's."""
        end = nested_end(re.compile(rf"\{{%-?\s*(?P<closing>end)?{name}\b[^{{}}]*\}}"), tag.string, tag.start())
        lost = "what it holds" if end else "the rest of the page"
        cause = f"{quote(' '.join(tag[0].split()))} is for another site generator, so {lost} is left out"
        self.extension.faults.append(Fault("", self.line + 1, cause, "to publish it, take the tag out", note=bool(end)))
        return end or len(tag.string)

    def fill(self, tag: re.Match[str]) -> str:
        if tag["raw"] is not None:
            return tag["raw"]
        inside = tag["value"] if tag["tag"] is None else tag["tag"]
        if inside is None or self.line not in self.prose:
            return re.sub(RAW, r"\g<raw>", tag[0])
        if tag["value"] is not None and not (self.is_liquid or SURELY_A_TAG.match(inside)):
            return tag[0]
        lines = f"\n{GAP}" * tag[0].count("\n")
        if link := LINK.fullmatch(inside) or URL.fullmatch(inside) or REF.fullmatch(inside):
            path = link["path"].replace(" ", "%20")
            rooted = link.re is REF or tag.string.endswith("/", 0, tag.start())
            return (path if rooted else f"/{path.lstrip('/')}") + lines
        if note := INCLUDE.fullmatch(inside):
            return f"![[{note['path']}]]{lines}"
        if SITE_ROOT.fullmatch(inside):
            return ("/" if tag.string.startswith((")", '"'), tag.end()) else "") + lines
        if value := self.extension.values.get(inside.strip()):
            return value + lines
        if not re.match(r"\s*(?:end|else|[<%]\s*/)", inside):
            cause = f"{quote(' '.join(tag[0].split()))} is for another site generator, so it is left out"
            self.extension.faults.append(Fault("", self.line + 1, cause, "write out what it gives", note=True))
        return GAP + lines


class TemplatesExtension(Extension):
    def __init__(self, jekyll: bool) -> None:
        super().__init__()
        self.jekyll = jekyll
        self.values: dict[str, str] = {}
        """The variables that are known, for the page in hand."""
        self.faults: list[Fault] = []

    def extendMarkdown(self, md: Markdown) -> None:
        # After paired shortcodes are opened (34), and before the source's lines are kept (33).
        md.preprocessors.register(FillTemplates(md, self), "templates", 33.5)
