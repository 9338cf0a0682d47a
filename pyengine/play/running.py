"""Running an action. No generator outlives a tap: each time, its saved answers are replayed on the current state."""

from collections.abc import Generator
from typing import Any

from pyengine.cup import Cup
from pyengine.errors import InputError, LimitError
from pyengine.play.game import Answer, State
from pyengine.play.play import Play
from pyengine.play.questions import Choice, Option, Question, Throw
from pyengine.play.records import load
from pyengine.play.system import Action, Steps, System
from pyengine.tables import Book

MOST_ANSWERS = 1_000


def seat(system: System[Any, Any], book: Book, state: State, who: int) -> Play[Any, Any]:
    """A fresh copy of the state, from one character's seat."""
    party = [load(system.character, character) for character in state["party"]]
    me = next((character for character in party if character.id == who), party[0])
    return Play(system, book, load(system.world, state["world"]), party, me)


def rule_url(system: System[Any, Any], book: Book, action: Action) -> str:
    """Where the action's marker stands, or else the system's."""
    urls = {each["name"]: each["url"] for each in reversed(book.data["walkthroughs"])}
    return urls.get(f"{system.name}/{action.name}") or urls.get(system.name, "")


class Run:
    """An action under way. It waits at `question`, or has ended if that is None."""

    def __init__(self, play: Play[Any, Any], action: Action) -> None:
        self.play = play
        self.action = action
        self.translate = play.book.translate
        self.answers: list[Answer] = []
        self.question: Question | None = None
        self.then: Action | None = None
        self.why = ""
        """Why the `dropped` answers must be given again."""
        self.dropped: list[Answer] = []
        play.url = rule_url(play.system, play.book, action)
        self._steps = self._script()
        self._send(None)

    @property
    def prompt(self) -> Question:
        """An action that a change of state has cut short still waits for a tap, so that nothing happens unseen."""
        finish = self.translate("Finish")
        return self.question or Choice.of(finish, "", [Option(finish, None, main=True)])

    @property
    def who(self) -> str:
        return "" if self.action.party else str(self.play.me.name)

    def answer(self, value: Any, override: bool = False) -> Answer:
        question = self._waiting()
        reply = question.accept(value, override)
        if reply.text:
            self.play.write({"kind": "choice", "title": question.title, "text": reply.text})
        if reply.overruled:
            self._overrule(reply.overruled)
        answer: Answer = {"question": question.title, "terms": reply.terms, "value": value}
        if override:
            answer["override"] = True
        return self._record(answer, reply.value)

    def throw(self, cup: Cup) -> Answer:
        question = self._waiting()
        if not isinstance(question, Throw):
            raise InputError(f'"{question.title}" is not a roll')
        results = question.throw(cup)
        cup.finish()
        for result in results:
            self.play.write({"kind": "roll", "title": question.title, "result": result})
        terms = ", ".join(f"{result['total']} {result.get('name', '')}".strip() for result in results)
        return self._record({"question": question.title, "terms": terms, "thrown": cup.thrown}, results)

    def repeat(self, saved: Answer) -> str:
        """Give a saved answer again. Returns why it no longer fits, if it does not."""
        title = saved["question"]
        if not self.question or self.question.title != title or isinstance(self.question, Throw) != ("thrown" in saved):
            return self.translate("“{question}” no longer comes next", question=title)
        other_dice = self.translate("“{question}” now takes other dice", question=title)
        try:
            if "thrown" in saved:
                again = self.throw(Cup([face for _, face in saved["thrown"]], chance=None))
                if [kind for kind, _ in again["thrown"]] != [kind for kind, _ in saved["thrown"]]:
                    return other_dice
            else:
                again = self.answer(saved.get("value"), saved.get("override", False))
        except InputError as error:
            return other_dice if "thrown" in saved else str(error)
        if again["terms"] != saved["terms"]:
            before, after = (answer["terms"] or "–" for answer in (saved, again))
            return self.translate(
                "“{question}” was {before}, and is now {after}", question=title, before=before, after=after
            )
        return ""

    def _script(self) -> Steps:
        if why := self.action.closed(self.play):
            allow = Option(self.translate("Allow it anyway (GM)"), None, quiet=True)
            yield from self.play.choose(self.translate("Closed"), [allow], why)
            self._overrule(why)
        steps = self.action.steps(self.play)
        then: Action | None = (yield from steps) if isinstance(steps, Generator) else steps
        return then

    def _overrule(self, why: str) -> None:
        self.play.say(self.translate("The GM overrules: {why}", why=why))

    def _waiting(self) -> Question:
        if self.question is None:
            raise InputError("nothing is being asked")
        return self.question

    def _record(self, answer: Answer, value: Any) -> Answer:
        if len(self.answers) >= MOST_ANSWERS:
            raise LimitError(f"this action is past the limit of {MOST_ANSWERS:,} rolls and answers")
        self.answers.append(answer)
        self._send(value)
        return answer

    def _send(self, value: Any) -> None:
        try:
            self.question = self._steps.send(value)
        except StopIteration as end:
            self.question, self.then = None, end.value
            return
        if not isinstance(self.question, Question):
            self._steps.throw(TypeError("an action asks with `yield from`, not `yield`"))


def resume(system: System[Any, Any], book: Book, state: State, who: int) -> Run:
    """Replay a character's action as far as its answers still fit."""
    if (pending := state["pending"].get(str(who))) is None:
        raise InputError("nothing is under way")
    action = system.actions.get(pending["action"])
    if action is None:
        raise InputError(f'these rules no longer have "{pending["action"]}"; cancel it')
    run = Run(seat(system, book, state, who), action)
    for index, saved in enumerate(pending["answers"]):
        if why := run.repeat(saved):
            # The attempt has moved the action on, so start again and stop short of it.
            run = Run(seat(system, book, state, who), action)
            for fitting in pending["answers"][:index]:
                run.repeat(fitting)
            run.why, run.dropped = why, pending["answers"][index:]
            break
    return run
