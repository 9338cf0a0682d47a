"""A game played through the same requests as the page makes, with a dict standing in for its storage."""

import json
from contextlib import contextmanager
from functools import cache, partial
from itertools import count
from pathlib import Path

from pyengine.cup import CHANCE, Cup
from pyengine.play import requests
from pyengine.play.execution import load_play
from pyengine.play.records import dump
from pyengine.play.registry import find_system
from pyengine.tables import Book

GAMES = count()
PROJECT = Path(__file__).parents[2]


@cache
def rulebooks():
    from site_hooks.book import read_book

    return Book(read_book(PROJECT)[1])


class Playing:
    """`game.play("haggle", "Roll", [4, 2, 1])`: a list is faces or cards, anything else answers the prompt.

    It takes real dice, unless it is given a `chance` to roll with.
    """

    def __init__(self, system, book=None, chance=None):
        self.system = system
        self.book = book or rulebooks()
        self.cup = partial(Cup, chance=chance or CHANCE)
        self.saved = None
        self.viewer = {}
        self.taps = next(GAMES) * 1_000_000
        self.journal = []
        self.steps = {}
        self.tap("real_dice", on=chance is None)

    def tap(self, kind, editing=None, removing=None, **details):
        number = self.screen["redo" if kind == "redo" else "undo"] if kind in ("undo", "redo", "reroll") else None
        request = {"system": self.system, "game": self.saved, "tap": {"kind": kind, **details}, "editing": editing}
        request |= {"step": self.steps.get(number), "at": "2027-01-02T20:00", "viewer": self.viewer}
        self.taps += 1
        request |= {"recent": self.journal[-3:], "removing": removing, "seed": f"s{self.taps}"}
        reply = json.loads(json.dumps(requests.play(self.book, request, self.cup)))
        self.saved, self.screen, self.editor = reply["game"], reply["screen"], reply["editor"]
        self.viewer, self.reply = reply["viewer"], reply
        for entry in reply["entries"]:
            self.journal[entry["number"] - 1 : entry["number"]] = [entry]
        for entry, undone in reply["undone"]:
            self.journal[entry - 1]["undone"] = undone
        if reply["step"]:
            self.steps[reply["step"]["number"]] = reply["step"]["json"]
        return self

    def play(self, action, *answers):
        """Start an action and answer it to its end."""
        self.start(action, *answers)
        assert self.prompt is None, f"still asked: {self.prompt}"
        return self

    def start(self, action, *answers):
        return self.tap("start", action=action).answer(*answers)

    def answer(self, *answers, override=False):
        for value in answers:
            assert self.prompt, f"nothing is asked, so {value!r} is left over: {self.screen['faults'] or self.said}"
            if self.prompt["kind"] == "choice":
                value = self.option(value)["id"]
            assert isinstance(value, list) == (self.prompt["kind"] == "throw"), f"{value!r} for {self.prompt}"
            self.tap("answer", question=self.prompt["title"], value=value, override=override)
            assert not self.screen["faults"]
        return self

    def join(self, name):
        return self.tap("add", path=["party"], value=name)

    def switch(self, name):
        return self.tap("switch", who=next(each["id"] for each in self.screen["party"] if each["name"] == name))

    @contextmanager
    def setup(self):
        """Set the scene: `with game.setup() as play: play.me.will = 3`."""
        play, game = self._play(), json.loads(self.saved)
        yield play
        game["state"] |= {"world": dump(play.world), "party": dump(play.party)}
        self.saved = json.dumps(game)
        self.tap("look")

    def export(self, name="Friday"):
        request = {"book": "tests", "name": name, "game": self.saved, "journal": self.journal, "viewer": self.viewer}
        steps = [self.steps[number] for number in sorted(self.steps)]
        return requests.export(self.book, request | {"steps": steps})["text"]

    @classmethod
    def imported(cls, text, book=None):
        file = json.loads(json.dumps(requests.read(book or rulebooks(), {"text": text})))
        game = cls(file["system"], book)
        game.saved, game.journal, game.viewer = file["game"], file["journal"], file["viewer"]
        game.steps = {step["number"]: step["json"] for step in file["steps"]}
        return game.tap("look")

    def hand_to(self, other, what):
        """Send the "place" or the "character" to another game."""
        request = {"system": self.system, "game": self.saved, "viewer": self.viewer, "what": what}
        text = requests.share(self.book, request)
        other.tap("receive", parcel=requests.read(other.book, {"text": text})["parcel"])

    def seen(self):
        """All that this viewer is shown or can take away, as one text."""
        request = {"system": self.system, "game": self.saved, "viewer": self.viewer, "journal": self.journal}
        shown = self.tap("look", editing=["world"]).reply
        taken = [
            self.export(),
            requests.entries(self.book, request),
            requests.journal(self.book, request | {"name": "", "arithmetic": True, "secrets": True}),
            requests.share(self.book, request | {"what": "character"}),
        ]
        return json.dumps([*(shown[key] for key in ("screen", "editor", "recent")), *taken], ensure_ascii=False)

    def option(self, label):
        """The option with this label, or else the only one that starts with it."""
        options = self.prompt["options"]
        found = [each for each in options if label in (each["label"], each["id"])]
        found = found or [each for each in options if each["label"].startswith(str(label))]
        assert found and len({each["label"] for each in found}) == 1, f"{label!r} among {options}"
        return found[0]

    def action(self, name):
        return next(each for each in self.screen["actions"] if each["name"] == name)

    def panel(self, title):
        return next(each for each in self.screen["panels"] if each.get("title") == title)

    @property
    def due(self):
        return [each["text"] for each in self.screen["panels"] if each["kind"] == "due"]

    @property
    def prompt(self):
        return self.screen["doing"] and self.screen["doing"]["prompt"]

    @property
    def said(self):
        """Every line that stands, in the journal and in the action under way."""
        lines = [line for entry in self.journal if not entry["undone"] for line in entry["lines"]]
        lines += self.screen["doing"]["lines"] if self.screen["doing"] else []
        return "\n".join(line["result"]["text"] if "result" in line else line["text"] for line in lines)

    @property
    def state(self):
        return json.loads(self.saved)["state"]

    @property
    def world(self):
        return self._play().world

    @property
    def party(self):
        return self._play().party

    @property
    def me(self):
        return self._play().me

    def _play(self):
        return load_play(find_system(self.book, self.system), self.book, self.state, self.screen["active"])
