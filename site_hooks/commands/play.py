"""Play a procedure in the terminal: a list of steps by its id, a system, or one of a system's actions.

It asks at the prompt. With --dice or --answer, or when its input is no terminal, it asks nothing, and stops at the
first question that it cannot answer.

examples:
  rollbook play marsh#travel-for-a-day --book my-book
  rollbook play book --save friday.json            choose among all the book's procedures, and keep the game
  rollbook play marsh#face-danger --answer 2 --answer "Take a knock" --dice 3,4 --json
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pyengine.cup import Face
from pyengine.data import BookData
from pyengine.dice import name_key
from pyengine.errors import InputError
from pyengine.tables import Book
from site_hooks.book import read_book
from site_hooks.commands.play_session import Session, line_text
from site_hooks.commands.roll import read_faces
from site_hooks.reading.walkthroughs.systems import importing_from
from site_hooks.sources.locating import locate

Prompt = dict[str, Any]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="such as road#a-days-walk, book, town-phase or town-phase/haggle")
    parser.add_argument("--book", default=".", help="the book that holds it (default: this folder)")
    parser.add_argument("--dice", metavar="FACES", help="your own faces for every roll, in order: 3,4; a card as QS")
    parser.add_argument(
        "--answer", action="append", default=[], metavar="TEXT", help="a number, a text, or how an option starts"
    )
    parser.add_argument("--save", type=Path, metavar="FILE", help="go on from this exported game, and write it back")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: Namespace) -> None:
    if args.save and (args.save.is_dir() or not args.save.parent.is_dir()):
        raise InputError(f"{args.save}: the game cannot be saved there; name a file in a folder that exists")
    data = read_book(args.book)[1]
    system, action = find(data, args.id)
    with importing_from(locate(args.book)[0]):
        session = Session(Book(data), system, real_dice=args.dice is not None)
        if args.save and args.save.exists():
            session.open(args.save)
        interactive = sys.stdin.isatty() and args.dice is None and not args.answer
        player = AtThePrompt(session) if interactive else Script(session, read_faces(args.dice or ""), args.answer)
        prompt = play(session, player, action)
        if args.save:
            session.save(args.save)
    if args.json:
        print(json.dumps(report(session, prompt)))
    else:
        print("\n".join([*map(line_text, session.lines[player.shown :]), *summary(session, prompt)]))


def find(data: BookData, id: str) -> tuple[str, str]:
    """The system, and the action if the id names one."""
    games = {game["name"]: game for game in data.get("procedures", [])}
    procedures = {each["id"]: name for name, game in games.items() for each in game["procedures"]}
    system, _, action = id.partition("/")
    if id in procedures:
        return procedures[id], id
    if system in games or system in data["systems"]:
        return system, action
    raise unknown("there is no procedure", id, [*procedures, *games, *data["systems"]])


def unknown(problem: str, name: str, names: list[str]) -> InputError:
    nearest = get_close_matches(name, names, n=5, cutoff=0)
    remedy = f"the nearest are {', '.join(nearest)}" if nearest else "put <!-- play: steps --> above a numbered list"
    return InputError(f'{problem} "{name}"; {remedy}')


class Script:
    """Answers from the command line."""

    shown = 0

    def __init__(self, session: Session, faces: list[Face], answers: list[str]) -> None:
        self.session, self.faces, self.answers = session, faces, list(answers)

    def answer(self, prompt: Prompt) -> bool:
        if prompt["kind"] == "throw":
            count = prompt["needs"]["count"] if prompt["needs"] and self.session.real_dice else 0
            if len(self.faces) < count:
                raise InputError(f"too few faces: give {count - len(self.faces)} more, for {prompt['title']}")
            self.session.answer(prompt, self.faces[:count] or None)
            del self.faces[:count]
        elif self.answers:
            self.session.answer(prompt, value_for(prompt, self.answers.pop(0)))
        else:
            return False
        return True

    def finish(self) -> None:
        for what, left in (("faces", self.faces), ("answers", self.answers)):
            if left:
                raise InputError(f"too many {what}: {', '.join(map(str, left))} left over; leave them out")


class AtThePrompt(Script):
    """Talks on standard error, so that --json can still be piped."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, [], [])

    def answer(self, prompt: Prompt) -> bool:
        if prompt["kind"] == "throw":
            return super().answer(prompt)
        lines = self.session.lines
        print("", *map(line_text, lines[self.shown :]), *question_lines(prompt), sep="\n", file=sys.stderr)
        self.shown = len(lines)
        while True:
            print("> ", end="", file=sys.stderr, flush=True)
            try:
                typed = input()
            except (EOFError, KeyboardInterrupt):
                return False
            try:
                self.session.answer(prompt, value_for(prompt, typed))
            except InputError as error:
                print(error, file=sys.stderr)
            else:
                return True


def play(session: Session, player: Script, action: str) -> Prompt | None:
    """Returns the question that is left open. With no action named, the player picks one after another."""
    names = [each["name"] for each in session.screen["actions"]]
    if action and action not in names:
        raise unknown(f"{session.system} has no action", action, names)
    if (doing := session.screen["doing"]) and action not in ("", doing["action"]):
        raise InputError(f'"{doing["title"]}" is under way in this game; play {session.system} to finish it')
    if action and not doing:
        session.tap(kind="start", action=action)
    while prompt := session.prompt or (None if action else session.menu):
        if not player.answer(prompt):
            if session.prompt or not session.lines:
                return prompt
            break
    player.finish()
    return None


def value_for(prompt: Prompt, typed: str) -> int | str:
    if prompt["kind"] == "number":
        try:
            return int(typed.replace("−", "-"))
        except ValueError:
            raise InputError(f'"{typed}" is no answer to {prompt["title"]}; give a whole number') from None
    if prompt["kind"] != "choice":
        return typed
    options, key = prompt["options"], name_key(typed)
    found = [each for each in options if key in (name_key(each["label"]), name_key(each["id"]))]
    found = found or [each for each in options if name_key(each["label"]).startswith(key) and (key or each["main"])]
    found = found or [each for number, each in enumerate(options, 1) if key == str(number)]
    if len({each["label"] for each in found}) != 1:
        labels = "; ".join(each["label"] for each in found or options)
        raise InputError(f'"{typed}" is not one option of {prompt["title"]}; give the start of one of these: {labels}')
    return str(found[0]["id"])


def question_lines(prompt: Prompt) -> list[str]:
    lines = [" ".join(filter(None, [f"? {prompt['title']}", prompt["text"]]))]
    for number, option in enumerate(prompt.get("options", ()), 1):
        notes = ", ".join(filter(None, (option.get(part) for part in ("price", "chance", "note", "closed"))))
        lines.append(f"  {number}. {option['label']}" + f" ({notes})" * bool(notes))
    return lines


def values(fields: list[dict[str, Any]]) -> dict[str, Any]:
    return {field["label"]: field["value"] for field in fields}


def report(session: Session, prompt: Prompt | None) -> dict[str, Any]:
    sheet = session.screen["sheet"]
    return {
        "text": "\n".join(map(line_text, session.lines)),
        "question": prompt and prompt["title"],
        **({"options": [each["label"] for each in prompt["options"]]} if prompt and "options" in prompt else {}),
        "trackers": values(session.screen["trackers"]),
        "sheet": values(sheet["fields"]) if sheet else {},
    }


def summary(session: Session, prompt: Prompt | None) -> list[str]:
    def shown(value: Any) -> str:
        return (
            ", ".join(value) if isinstance(value, list) else {"True": "yes", "False": "no"}.get(str(value), str(value))
        )

    books = report(session, prompt)
    lines = [
        " · ".join(f"{name} {shown(value)}" for name, value in books[part].items() if value not in (None, [], ""))
        for part in ("trackers", "sheet")
    ]
    return [*(["", *filter(None, lines)] if any(lines) else []), *(question_lines(prompt) if prompt else [])]
