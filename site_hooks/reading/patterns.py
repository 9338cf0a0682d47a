"""Regular expressions that are compiled on first use. A book needs only some of the reader's."""

import re
from typing import cast


class Lazy:
    def __init__(self, source: str, flags: int) -> None:
        self.source, self.flags = source, flags

    def __getattr__(self, name: str) -> object:
        # Kept as an attribute, so that later calls go straight to `re`.
        method = vars(self)[name] = getattr(re.compile(self.source, self.flags), name)
        return method


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    return cast(re.Pattern[str], Lazy(source, flags))
