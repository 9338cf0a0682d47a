"""A game in the terminal. It makes the requests that a page makes, and keeps in memory what a page stores."""

from datetime import datetime
from pathlib import Path
from typing import Any

from pyengine.errors import BookError, InputError, SaveError
from pyengine.play import requests
from pyengine.play.game import JournalLine
from pyengine.tables import Book, plain_text, sum_text

MENU = "What now?"


class Session:
    def __init__(self, book: Book, system: str, real_dice: bool) -> None:
        self.book, self.system, self.real_dice = book, system, real_dice
        self.file: dict[str, Any] = {"book": "", "name": system, "game": None, "viewer": {}, "journal": []}
        self.steps: dict[int, str] = {}
        self.earlier = 0
        """How many entries the journal held before this session."""
        self.tap(kind="look")

    def open(self, path: Path) -> None:
        try:
            file = requests.read(self.book, {"text": path.read_text("utf-8", "replace")})
        except SaveError as error:
            raise SaveError(f"{path}: {error}") from None
        if "game" not in file or file["system"] != self.system:
            raise InputError(f"{path}: this is no whole game of {self.system}; name another file")
        self.steps = {step["number"]: step["json"] for step in file["steps"]}
        self.file, self.earlier = file, len(file["journal"])
        self.tap(kind="look")

    def save(self, path: Path) -> None:
        """Written beside its place and then moved there, so that a failure leaves the last save whole."""
        steps = [self.steps[number] for number in sorted(self.steps)]
        viewer = self.file["viewer"] | {"player_view": False}
        text = requests.export(self.book, self.file | {"steps": steps, "viewer": viewer})["text"]
        new = path.with_name(f".{path.name}.new")
        new.write_text(text, "utf-8")
        new.replace(path)

    def tap(self, **tap: Any) -> None:
        viewer = self.file["viewer"] | {"real_dice": self.real_dice, "player_view": False}
        at = datetime.now().astimezone().isoformat(timespec="seconds")
        request = {"system": self.system, "game": self.file["game"], "viewer": viewer, "tap": tap, "at": at}
        reply = requests.play(self.book, request)
        self.screen: dict[str, Any] = reply["screen"]
        if self.screen["faults"]:
            raise BookError("\n".join(self.screen["faults"]))
        self.file["game"] = reply["game"]
        for entry in reply["entries"]:
            self.file["journal"][entry["number"] - 1 : entry["number"]] = [entry]
        if step := reply["step"]:
            self.steps[step["number"]] = step["json"]

    def answer(self, prompt: dict[str, Any], value: object) -> None:
        if self.prompt:
            self.tap(kind="answer", question=prompt["title"], value=value)
        else:
            self.tap(kind="start", action=value)

    @property
    def prompt(self) -> dict[str, Any] | None:
        doing = self.screen["doing"]
        return doing["prompt"] if doing else None

    @property
    def menu(self) -> dict[str, Any]:
        """The actions on offer, as a question."""
        offered = (each for each in self.screen["actions"] if each["shown"])
        options = [{**each, "id": each["name"], "label": each["title"], "main": each["due"]} for each in offered]
        return {"kind": "choice", "title": MENU, "text": "", "options": options}

    @property
    def lines(self) -> list[JournalLine]:
        """All that has happened in this session."""
        lines = [line for entry in self.file["journal"][self.earlier :] for line in entry["lines"]]
        return [*lines, *(self.screen["doing"]["lines"] if self.screen["doing"] else [])]


def line_text(line: JournalLine) -> str:
    title = line.get("title", "")
    if not (result := line.get("result")):
        return f"{title}{'' if title.endswith('?') else ':'} {line['text']}" if title else line["text"]
    if "roller" not in result:
        return f"{title} ({sum_text(result)})"
    working = "" if result.get("sentence") else f" ({sum_text(result)})"
    return f"{title}{working}: {plain_text(result)}"
