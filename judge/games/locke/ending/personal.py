"""The personal conditions of table 2.1, and 11.8.1 on Marian and Francis."""

from math import ceil

from judge.checker import YES_NO, Fact, Situation, Title
from judge.checker.facts import AnyFact
from judge.games.locke.ending import ENDING
from judge.games.locke.facts import CHARACTER

MARIAN_FRANCIS = "locke/winning/marian-francis"
NOVA = "locke/base/nova"

FATES = ("alive", "dead", "absent")

LOCKES = Fact("lockes", FATES, circumstance=True)
WARDS = {
    "rag": Fact("lema", FATES, circumstance=True),
    "lema": Fact("rag", FATES, circumstance=True),
    "ran-g": Fact("nia", FATES, circumstance=True),
}
RIVAL_ALIVE = {
    "riot": Fact("grunberg_ran_or_nia_alive", YES_NO),
    "grunberg-s": Fact("locke_ran_or_nia_alive", YES_NO),
    "grunberg-e": Fact("ran_or_nia_alive", YES_NO),
    "nia": Fact("grunberg_alive", YES_NO),
}
OTHER_LEVEL_5 = Fact("other_level_5", YES_NO)
PLAYERS = Fact("players", tuple(range(2, 13)))
OTHERS_DEAD = Fact("others_dead", tuple(range(12)))
WITH_SINGLE_MAN = Fact("survives_with_single_man", YES_NO)
AT_THE_END = Fact("present_at_the_end", YES_NO)
PERSONAL_CONDITION_MET = Fact("personal_condition_met", YES_NO)

FACTS: tuple[AnyFact, ...] = (
    LOCKES,
    *WARDS.values(),
    *RIVAL_ALIVE.values(),
    OTHER_LEVEL_5,
    PLAYERS,
    OTHERS_DEAD,
    WITH_SINGLE_MAN,
    AT_THE_END,
    PERSONAL_CONDITION_MET,
)


def meets_personal_condition(situation: Situation) -> bool:
    character = situation[CHARACTER]
    return CONDITIONS.get(character, has_none)(situation, f"locke/characters/{character}")


def has_none(situation: Situation, passage: str) -> bool:
    situation.note("no-personal-condition", passage)
    return True


def a_locke_is_not_lost(situation: Situation, passage: str) -> bool:
    lockes = situation[LOCKES]
    if lockes == "alive" and situation[ENDING] == "nova":
        situation.note("nova-kills-locke", MARIAN_FRANCIS, NOVA, reading=True)
        return False
    situation.note(f"lockes-{lockes}", MARIAN_FRANCIS, passage)
    return lockes != "dead"


def ward_is_not_lost(situation: Situation, passage: str) -> bool:
    ward = WARDS[situation[CHARACTER]]
    fate, name = situation[ward], Title(f"locke/characters/{ward.name}")
    if fate == "alive" and situation[ENDING] == "nova":
        situation.note("nova-kills-ward", passage, NOVA, reading=True, ward=name)
        return False
    situation.note(f"ward-{fate}", passage, reading=fate == "absent", ward=name)
    return fate != "dead"


def no_rival_lives(situation: Situation, passage: str) -> bool:
    if situation[ENDING] == "nova":
        situation.note("nova-kills-rivals", passage, NOVA)
        return True
    alive = situation[RIVAL_ALIVE[situation[CHARACTER]]]
    situation.note("rival-alive" if alive else "no-rival-alive", passage, reading=alive)
    return not alive


def nobody_else_is_strong(situation: Situation, passage: str) -> bool:
    if situation[ENDING] != "nova" and situation[OTHER_LEVEL_5]:
        situation.note("leon-has-rival", passage)
        return False
    situation.note("leon-has-no-rival", passage, reading=True)
    return True


def half_the_others_are_dead(situation: Situation, passage: str) -> bool:
    if situation[ENDING] == "nova":
        situation.note("nova-kills-others", passage, NOVA)
        return True
    others, dead = situation[PLAYERS] - 1, situation[OTHERS_DEAD]
    needed = ceil(others / 2)
    situation.note("enough-dead" if dead >= needed else "too-few-dead", passage, others=others, dead=dead)
    return dead >= needed


def survives_with_single_man(situation: Situation, passage: str) -> bool:
    if situation[ENDING] == "nova":
        situation.note("nova-kills-jessica", passage, NOVA)
        return False
    met = situation[WITH_SINGLE_MAN]
    situation.note("jessica-met" if met else "jessica-unmet", passage)
    return met


def was_there_at_the_end(situation: Situation, passage: str) -> bool:
    met = situation[AT_THE_END]
    situation.note("hijiri-met" if met else "hijiri-unmet", passage)
    return met


def as_the_card_says(situation: Situation, passage: str) -> bool:
    met = situation[PERSONAL_CONDITION_MET]
    situation.note("personal-confirmed" if met else "personal-denied", passage)
    return met


CONDITIONS = {
    "marian": a_locke_is_not_lost,
    "francis": a_locke_is_not_lost,
    **dict.fromkeys(WARDS, ward_is_not_lost),
    **dict.fromkeys(RIVAL_ALIVE, no_rival_lives),
    "lord-leon": nobody_else_is_strong,
    "elmi": half_the_others_are_dead,
    "jessica": survives_with_single_man,
    "hijiri-yuki": was_there_at_the_end,
    "yamaki-1": as_the_card_says,
    "dr-wong": as_the_card_says,
}
