import pytest

from tests.engine import invariants
from tests.engine.random_player import SYSTEMS

WITH_A_PARTY = ["town-phase", "settlement-actions", "town-adventures"]
WITH_PRICES = [*WITH_A_PARTY, "realm-events"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_rename_changes_no_number(system):
    invariants.a_rename_changes_no_number(system, seed=1)


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_reference_dangles(system):
    invariants.no_reference_dangles(system, seed=1)


@pytest.mark.parametrize("system", WITH_A_PARTY)
def test_nothing_is_paid_twice(system):
    invariants.nothing_is_paid_twice(system, seed=1, taps=60)


@pytest.mark.parametrize("system", WITH_PRICES)
def test_each_price_shown_is_applied(system):
    assert invariants.each_price_shown_is_applied(system, seed=1) > 0


def test_a_planted_secret_reaches_no_player():
    invariants.a_planted_secret_reaches_no_player("card-encounters", seed=1)
