"""Finding a scene, and finding what comes next in it."""

from pyengine import Asking, Option, count
from pyengine.systems.town_adventures.effects import Consequences, apply
from pyengine.systems.town_adventures.leads import TYPES, depth, roll_lead, within
from pyengine.systems.town_adventures.order import at, unless_at, unless_between_scenes
from pyengine.systems.town_adventures.phrases import FINDS_A_CHALLENGE, FINDS_A_SCENE, phrases, playable
from pyengine.systems.town_adventures.settling import AMENDS_TYPE, settle
from pyengine.systems.town_adventures.state import MOST_PERIL, Adventure, Disgrace, Lead, Play, system, under_way

WHERE_NEXT = system.table("town-adventures/scenes#where-next", columns=["Effect"], check=playable(*FINDS_A_SCENE))
NEXT_CHALLENGE = system.table(
    "town-adventures/scenes#next-challenge", columns=["Effect"], check=playable(*FINDS_A_CHALLENGE)
)


@system.action("Find the next scene", group="Scene", closed=unless_at("not begun"), due=at("not begun"), party=True)
def scene(play: Play) -> Asking[None]:
    adventure, consequences = (yield from under_way(play, "challenge")), Consequences()
    if adventure.scene.stage != "not begun":
        if not (yield from play.confirm("Leave the present scene?", "It ends unwon, and any debt is collected.")):
            return
        yield from settle(play, adventure, Consequences(ended=True))
        return
    play.see(WHERE_NEXT)
    row = yield from play.roll_on(WHERE_NEXT, {"scenes won": -adventure.scenes_won}, title="Where next (house table)")
    extra_leads, adventure.extra_leads = adventure.extra_leads, 0
    yield from apply(play, adventure, phrases(row), consequences)
    climax = adventure.scene.climax = (
        "climax" in consequences.steering and adventure.scenes_won >= consequences.steering["climax"]
    )
    if climax:
        play.say("This is the Climax.")
    if not (yield from settle(play, adventure, consequences)):
        return

    play.see(TYPES)
    leads = []
    for _ in range(max(1, (1 if climax else consequences.steering.get("leads", 1)) + extra_leads)):
        leads.append((yield from roll_lead(play, adventure)))
    options = {lead.name: Option(lead.name, lead, note=_ways(play, lead)) for lead in leads}
    _set_challenge(play, adventure, (yield from play.choose_if_several("Which lead?", options.values())))


def _ways(play: Play, lead: Lead) -> str:
    """A lead's challenges, each with the party's best known level."""
    best = {name: max(hero.level(name) or 0 for hero in play.party) for name in lead.challenges}
    ways = ", ".join(f"{name} {level}" if level else name for name, level in best.items())
    return "" if ways == lead.types[-1] else ways


def _set_challenge(play: Play, adventure: Adventure, lead: Lead) -> None:
    adventure.note("challenge")
    adventure.scene.lead, adventure.scene.stage = lead, "challenge due"
    play.say(f"The challenge: {lead.name}.")


@system.action(
    "Roll what comes next", group="Scene", closed=unless_at("challenge faced"), due=at("challenge faced"), party=True
)
def next_challenge(play: Play) -> Asking[None]:
    adventure, consequences = (yield from under_way(play, "challenge")), Consequences()
    scene = adventure.scene
    if scene.stage == "not begun":
        scene.challenges_passed = yield from play.number("Challenges passed in this scene", 0, 99)
        scene.last_margin = yield from play.number("Last margin", -10, 30, "Below 0 if it was a failure.")
        scene.stage = "challenge faced"
    margin = "margin of success" if scene.last_margin > 0 else "margin of failure"
    modifiers = {"challenges passed": -scene.challenges_passed, margin: -scene.last_margin}
    row = yield from play.roll_on(NEXT_CHALLENGE, modifiers, title="Next challenge (house table)")
    yield from apply(play, adventure, phrases(row), consequences)
    if not consequences.end_the_scene:
        _set_challenge(play, adventure, (yield from _steer(play, adventure, consequences)))
    yield from settle(play, adventure, consequences)


def _steer(play: Play, adventure: Adventure, consequences: Consequences) -> Asking[Lead]:
    play.see(TYPES)
    last = adventure.scene.lead
    if "new type" in consequences.steering or not last.types:
        return (yield from roll_lead(play, adventure))
    if "reroll" in consequences.steering:
        return (yield from within(play, last.types[0], depth(play, adventure) - 1))
    if "pick" in consequences.steering:
        return (yield from within(play, last.types[0], 0))
    return last


def _disgraces(play: Play) -> list[Disgrace]:
    return [disgrace for disgrace in play.me.disgraces if not disgrace.permanent]


@system.action(
    "Make amends",
    group="Scene",
    note=lambda play: f"An extra {AMENDS_TYPE} scene, to shed a disgrace",
    closed=unless_between_scenes,
    shown=lambda play: bool(_disgraces(play)),
)
def make_amends(play: Play) -> Asking[None]:
    if not _disgraces(play):
        play.me.disgraces.append(Disgrace((yield from play.number("Points of the disgrace", 1, MOST_PERIL, usual=2))))
    perils = sorted({disgrace.points for disgrace in _disgraces(play)})
    options = [Option(f"Worth −{count(peril, 'point')}", peril, price=f"Peril {peril}") for peril in perils]
    peril = yield from play.choose_if_several("Which disgrace?", options)
    for disgrace in play.me.disgraces:
        disgrace.from_this_scene = False
    amends = Adventure("Making amends", "amends", play.me.band, peril)
    play.world.adventures.append(amends)
    play.say(f"Win this scene, at Peril {peril}, to clear {play.me.name}'s name.")
    _set_challenge(play, amends, (yield from within(play, AMENDS_TYPE, depth(play, amends) - 1)))
