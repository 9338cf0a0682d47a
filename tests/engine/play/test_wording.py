import re

from site_hooks.enhancing.words import catalogue, engine_words
from tests.engine.playing import PROJECT, Playing
from tests.fair import fair_book


def test_every_phrase_of_the_machinery_is_in_the_catalogue():
    source = "".join(file.read_text("utf-8") for file in (PROJECT / "pyengine/play").glob("*.py"))
    used = set(re.findall(r'translate\(\s*"(.+?)"', source))
    assert used <= engine_words(dict.fromkeys(catalogue(), "")).keys()
    assert {text for key, text in catalogue().items() if key.startswith("game.")} <= used


def test_a_list_of_steps_speaks_the_books_words():
    book = fair_book()
    book.data["words"] = engine_words(catalogue("en", {"game.after_step": "Past {number}", "game.next_step": "On"}))
    assert Playing("stalls#dancing", book).start("start", [1], "On", [1]).prompt["title"] == "Past 2"
