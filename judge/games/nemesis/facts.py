"""Facts that several questions read, or that a table keeps."""

from dataclasses import replace

from judge.checker import YES_NO, Fact
from judge.checker.facts import AnyFact
from judge.games.nemesis.data import CARDS

CHARACTERS = ("captain", "pilot", "scientist", "scout", "soldier", "mechanic")

PLAYERS = Fact("players", (1, 2, 3, 4, 5))
ROUND = Fact("round", tuple(range(1, 16)))
SELF_DESTRUCT = Fact("self_destruct", ("off", "running", "yellow"), circumstance=True)
ANYONE_HIBERNATING = Fact("anyone_hibernating", YES_NO)

LIGHT_WOUNDS = Fact("light_wounds", (0, 1, 2))
SERIOUS_WOUNDS = Fact("serious_wounds", (0, 1, 2, 3))
LARVA = Fact("larva", YES_NO)
SLIME = Fact("slime", YES_NO)
WHEREABOUTS = Fact("whereabouts", ("awake", "waiting", "hibernating", "launched", "dead"), circumstance=True)
FINAL_WHEREABOUTS = replace(WHEREABOUTS, values=(*WHEREABOUTS.values, "ejected"))
"""A table never keeps `ejected`: it records what the players agree has become of that character."""

# One answer for all that can bar a room action. An intruder goes before a malfunction where there are both.
ROOM = Fact("room", ("clear", "intruder", "malfunction", "elsewhere"), circumstance=True)
AT_COMPUTER = Fact("at_computer", YES_NO)
IN_COMBAT = Fact("in_combat", YES_NO)

INTRUDERS = ("larva", "creeper", "adult", "breeder", "queen")
DOOR_BREAKERS = ("breeder", "queen")
"""Those that still destroy doors once The Way of Moving is discovered."""
INTRUDER = Fact("intruder", INTRUDERS, pictures="intruder")
TOKEN = Fact("token", (*INTRUDERS, "blank"), pictures="intruder")

# The ship once play has ended. `ship_destroyed` is its state before the engines are checked.
SHIP_DESTROYED = Fact("ship_destroyed", YES_NO)
DAMAGED_ENGINES = Fact("damaged_engines", (0, 1, 2, 3))
DESTINATION = Fact("destination", ("earth", "mars", "other"), circumstance=True)
SHIP_FACTS: tuple[AnyFact, ...] = (SHIP_DESTROYED, DAMAGED_ENGINES, DESTINATION)

MODE = Fact("mode", ("standard", "co-op", "solo"), circumstance=True, lasts="game")
CHARACTER = Fact("character", CHARACTERS, named_under="nemesis/characters", circumstance=True)
WEAKNESSES = {
    slug: Fact(f"weakness_{slug.replace('-', '_')}", YES_NO, lasts="game").usually(False, screen="weaknesses")
    for slug in CARDS.having("deck", "weaknesses")
}
"""Whether each has been discovered."""
WEAPON = Fact(
    "weapon", CARDS.having("kind", "energy", "classic"), named_under=CARDS.passage, circumstance=True, lasts="player"
)


def edition(*cites: str) -> Fact[str]:
    """The publisher's rulebook, or the Spanish summary where it says otherwise. `cites` set out the difference."""
    return Fact("edition", ("publisher", "summary"), default="publisher", cites=cites)


def card_played(*slugs: str) -> Fact[str]:
    """The Action cards and Items that, played on the spot, can change one question's verdict."""
    return Fact("card_played", ("none", *slugs), named_under=CARDS.passage, circumstance=True)
