"""The journal as Markdown. Whatever players typed stays text."""

import re
from collections.abc import Iterator

from pyengine.data import Result
from pyengine.play.game import Entry, JournalLine
from pyengine.tables import sum_text


def markdown(name: str, entries: list[Entry], *, arithmetic: bool, secrets: bool) -> str:
    blocks, day = [f"# {_escape(name)}"], ""
    for entry in entries:
        lines = [line for line in entry["lines"] if secrets or not line.get("secret")]
        if entry["undone"] or not lines:
            continue
        if entry["at"][:10] != day:
            day = entry["at"][:10]
            blocks.append(f"## {_escape(day)}")
        blocks.append(f"### {_escape(': '.join(filter(None, [entry['who'], entry['title']])))}")
        blocks.append("\n".join(text for line in lines for text in _line(line, arithmetic)))
    return "\n\n".join(blocks) + "\n"


def _line(line: JournalLine, arithmetic: bool) -> Iterator[str]:
    if "result" in line:
        yield from _result(line["result"], line.get("title", ""), arithmetic, "")
    elif line["kind"] == "note":
        yield "  \n".join(f"> {_escape(text)}" for text in line.get("text", "").splitlines())
    else:
        title = line.get("title", "")
        lead = title and (f"{title} " if title.endswith("?") else f"{title}: ")
        yield f"- {_escape(lead + line.get('text', ''))}"


def _result(result: Result, title: str, arithmetic: bool, indent: str) -> Iterator[str]:
    outcome = result["text"] if "roller" in result else str(result["total"])
    text = f"{title or result.get('title', result['dice'])}: {outcome}"
    yield f"{indent}- {_escape(f'{text} ({sum_text(result)})' if arithmetic else text)}"
    for then in result["then"]:
        if arithmetic or not then.get("inline"):
            yield from _result(then, "", arithmetic, indent + "    ")


def _escape(text: str) -> str:
    """Entities where not every Markdown honours a backslash."""
    text = re.sub(r"[&<>~|$]|%(?=%)", lambda mark: f"&#{ord(mark[0])};", " ".join(text.split()))
    text = re.sub(r"[\\`*_\[\]{}]|(?<!&)#|^[-+]", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)
