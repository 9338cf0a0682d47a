"""An author's sum where a system reads a whole number fails the build, and is never read in part."""

import pytest

from pyengine import BookError
from tests.engine.systems.rewriting import rewritten


@pytest.mark.parametrize(
    ("system", "page", "old", "new"),
    [
        ("settlement-actions", "hex-turns.md", "| 2 rations", "| 1.5 rations"),
        ("settlement-actions", "town-turns.md", "coin** | 3 rations", "coin** | 1d6 rations"),
        ("realm-events", "events.md", "400 gp", "2 × 200 gp"),
        ("realm-events", "events.md", "10% of them", "2.5% of them"),
        ("town-phase", "lodging.md", "**Inn** | 2", "**Inn** | 2 + 1"),
    ],
)
def test_a_sum_is_not_read_as_its_first_or_last_number(tmp_path, system, page, old, new):
    with pytest.raises(BookError, match=rf"{page}:\d+: .* one whole number"):
        rewritten(tmp_path, system, {page: (old, new)})
