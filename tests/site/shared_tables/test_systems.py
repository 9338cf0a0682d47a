"""Each of the five systems at a real host, played at random by a GM and three players."""

from random import Random

import pytest

from site_hooks.enhancing.runtime import RULEBOOKS
from tests.hosting import Host
from tests.phones import Network, Phone, run

SYSTEMS = ["town-phase", "realm-events", "settlement-actions", "card-encounters", "town-adventures"]
ASIDES = [{"kind": "undo"}, {"kind": "redo"}, {"kind": "roll", "request": {"what": {"dice": "1d6"}}}]


@pytest.fixture(scope="module")
def rulebooks(tmp_path_factory):
    with Host(RULEBOOKS, tmp_path_factory.mktemp("home")) as host:
        yield host


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_phone_that_follows_the_changes_shows_what_a_new_connection_does(rulebooks, system):
    async def evening():
        async with Network(rulebooks.url) as network:
            gm, chance = await network.open_table(system=system), Random(system)
            phones = [gm, *[await gm.player(name=name) for name in ("Ada", "Bo", "Cy")]]
            for turn in range(40):
                phone = chance.choice(phones)
                await phone.ask("ping")
                await phone.ask("tap", tap=chance.choice(ASIDES) if turn % 5 == 4 else phone.any_tap(chance))
                await (other := chance.choice(phones)).ask("ping")
                followed, again = other.latest["view"], Phone(network, other.key)
                again.secret = other.secret
                assert (await again.connect()).latest["view"] == followed
                await again.socket.close()
            return [frame for phone in phones for frame in phone.frames]

    assert any(frame["kind"] == "progress" for frame in run(evening()))
