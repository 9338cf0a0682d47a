import pytest

from pyengine.errors import BookError
from site_hooks.enhancing.words import catalogue, changed_words


def test_a_books_words_lie_on_top_of_the_english():
    own = {"engine.retry": "Noch einmal"}
    assert catalogue("fr", own) == catalogue() | own
    assert changed_words("fr", own) == own


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ({"engine.retyr": "Again"}, 'did you mean "engine.retry"'),
        ({"engine.loading": "{prozent}%"}, "no {holes} but those of"),
        ({"engine.retry": 3}, "must be text"),
    ],
)
def test_a_mistake_is_named(words, message):
    with pytest.raises(BookError, match=message):
        catalogue("en", words)


def test_the_words_follow_the_sites_language():
    assert catalogue("de_AT")["roll.button"] == "Wirf {dice}"
    assert len(changed_words("de")) > 0.9 * len(catalogue())
