import re

from site_hooks.enhancing.words import catalogue, engine_words
from tests.engine.playing import PROJECT


def test_every_phrase_of_the_machinery_is_in_the_catalogue():
    folders = ("pyengine/play", "pyengine/procedures", "pyengine/tables", "site_hooks/delivery")
    source = "".join(file.read_text("utf-8") for folder in folders for file in (PROJECT / folder).rglob("*.py"))
    used = set(re.findall(r'translate\(\s*"(.+?)"', source))
    assert used <= engine_words(dict.fromkeys(catalogue(), "")).keys()
    assert {text for key, text in catalogue().items() if key.startswith("game.")} <= used
