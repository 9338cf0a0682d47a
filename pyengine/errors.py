"""One family of errors. Each message is one line for whoever must fix it: place, cause and remedy."""


class RollbookError(Exception):
    """Anything that Rollbook refuses on purpose."""


class InputError(RollbookError):
    """A player asked for something that cannot be: bad notation, an impossible face, a closed option."""


class BookError(RollbookError):
    """An author must change the book."""


class LimitError(RollbookError):
    """The work asked for is past a stated limit, which the message names."""


class SaveError(RollbookError):
    """A saved game is damaged, foreign or too new to open."""
