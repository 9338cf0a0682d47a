"""The journal as it is read: what a viewer may see of it, with each run of edits as one line, and as Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby

from pyengine.data import Result
from pyengine.play.game import Edit, Entry, JournalLine
from pyengine.tables import Book, sum_text


def visible(book: Book, entries: list[Entry], *, gm: bool, has_secrets: bool) -> list[Entry]:
    kept: list[Entry] = []
    for entry in entries:
        lines: list[JournalLine] = [
            {**line, "secret": True} if has_secrets and _unmarked(line) else line for line in entry["lines"]
        ]
        if lines := [line for line in lines if gm or not line.get("secret")]:
            kept.append({**entry, "lines": lines})
    shown: list[Entry] = []
    for (edits, _, _), group in groupby(kept, lambda entry: (is_edit(entry), entry["undone"], entry.get("when"))):
        run = list(group)
        shown += _merged(book, run) if edits else run
    return shown


def _unmarked(line: JournalLine) -> bool:
    """Format 1 did not say who made a note or rolled on a table, so it counts as the GM's."""
    return "secret" not in line and (line["kind"] == "note" or (line["kind"] == "roll" and "title" not in line))


def is_edit(entry: Entry) -> bool:
    return all("edit" in line for line in entry["lines"])


def _merged(book: Book, entries: list[Entry]) -> list[Entry]:
    edits: dict[object, Edit] = {}
    removals = 0
    for edit in (line["edit"] for entry in entries for line in entry["lines"]):
        # A removal moves up what follows it in its list, so the same path may then mean another thing.
        removals += edit.get("kind") == "removed"
        key = (edit.get("kind"), edit["key"], removals)
        if key not in edits:
            edits[key] = edit
        elif "kind" in edit:
            edits[key] = {**edit, "after": ", ".join(filter(None, [edits[key]["after"], edit["after"]]))}
        else:
            edits[key] = {**edit, "before": edits[key]["before"]}
    changes = [edit for edit in edits.values() if "kind" in edit or edit["before"] != edit["after"]]
    text = "; ".join(edit_text(book, edit) for edit in changes)
    return [{**entries[-1], "lines": [{"kind": "effect", "text": text}]}] if text else []


def edit_text(book: Book, edit: Edit) -> str:
    label, before, after = edit["label"], edit["before"], edit["after"]
    if edit.get("kind") == "added":
        return book.translate("{label}: added {name}", label=label, name=after).strip()
    if edit.get("kind") == "removed":
        return book.translate("{label}: removed {name}", label=label, name=after).strip()
    if before and after:
        return book.translate("{label} is now {after} (was {before})", label=label, before=before, after=after)
    return f"{label}: {after or '–'}"


def markdown(name: str, entries: list[Entry], *, arithmetic: bool) -> str:
    """Whatever players typed stays text."""
    blocks, heading = [f"# {_escape(name)}"], ""
    for entry in entries:
        if entry["undone"]:
            continue
        if heading != (heading := entry.get("when") or entry["at"][:10]):
            blocks.append(f"## {_escape(heading)}")
        blocks.append(f"### {_escape(': '.join(filter(None, [entry['who'], entry['title']])))}")
        blocks.append("\n".join(text for line in entry["lines"] for text in _line(line, arithmetic)))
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
    """Entities where not every Markdown honours a backslash. A $ before a digit cannot close a formula."""
    text = re.sub(r"[&<>~|]|\$(?!\d)|%(?=%)", lambda mark: f"&#{ord(mark[0])};", " ".join(text.split()))
    text = re.sub(r"[\\`*_\[\]{}]|(?<!&)#|^[-+]", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)
