"""A character shoots, strikes or escapes: what happens? (rulebook pp. 18, 19, 23 and 25; FAQ Rules 11, Rooms 7)"""

from judge.checker import NOT_COVERED, YES_NO, Fact, FollowUp, Question, Situation, Verdict
from judge.games.nemesis import shot
from judge.games.nemesis.card_pages import page, pages
from judge.games.nemesis.facts import IN_COMBAT, WEAKNESSES, WEAPON
from judge.games.nemesis.shot import CARD_PLAYED, DIE, SHOOT, SYMBOLS, TARGET, WAYS_OUT

COMBAT = "nemesis/combat"
MELEE = "nemesis/combat/melee"
ESCAPE = "nemesis/combat/escape"
NEST = "nemesis/rooms/nest"

ACTION = Fact("action", ("shoot", "melee", "escape"))
LOADED = Fact("loaded", YES_NO).usually(True)

ITS_WEAKNESSES = ("vital-places", "vulnerability-energy", "vulnerability-fire")
NOISE_ROLL = FollowUp("nemesis/noise", {"cause": "ordered"})
MISSES_EGG = Verdict("misses-egg", follow_up=NOISE_ROLL)


def combat(situation: Situation) -> Verdict:
    action = situation[ACTION]
    if action == "escape":
        return escape(situation)
    if situation[TARGET] == "character":
        situation.note("no-attacking-characters", COMBAT)
        return Verdict("forbidden")
    if action == "melee":
        return strike_egg(situation) if situation[TARGET] == "egg" else strike_intruder(situation)

    if not situation[LOADED]:
        situation.note("no-ammo", SHOOT)
        return Verdict("forbidden")
    if situation[TARGET] == "egg" and situation[CARD_PLAYED] == "full-auto" and not situation[IN_COMBAT]:
        situation.note("eggs-are-no-combat", page("full-auto"), NEST)
        return Verdict("forbidden")
    situation.note("spends-ammo", SHOOT)
    return shoot_egg(situation) if situation[TARGET] == "egg" else shoot_intruder(situation)


def escape(situation: Situation) -> Verdict:
    card = situation[CARD_PLAYED]
    if card in WAYS_OUT:
        situation.note(card, page(card), ESCAPE)
        return Verdict("escapes-unattacked")
    situation.note("escape", ESCAPE)
    situation.note("dies-escaping", ESCAPE)
    return Verdict("attacked-first", follow_up=FollowUp("nemesis/intruder-attack", {"surprise": False}))


def strike_intruder(situation: Situation) -> Verdict:
    situation.note("contamination", MELEE)
    die = shot.face(situation)
    if die != situation[DIE]:
        situation.note("vital-places-in-melee", page("vital-places"), MELEE, reading=True)
    if not shot.face_hits(situation, die):
        situation.note("melee-miss", MELEE)
        return Verdict("misses-and-is-wounded", follow_up=FollowUp("nemesis/wound", {"wound": "serious"}))
    if die == "double":
        situation.note("melee-double", MELEE)
    return injured(situation, {"count": 1})


def shoot_intruder(situation: Situation) -> Verdict:
    count = shot.shot_injuries(situation)
    if not count:
        return Verdict("misses")
    weakness = shot.weakness_to(situation[WEAPON])
    if weakness and situation[TARGET] != "larva" and situation[WEAKNESSES[weakness]]:
        situation.note(weakness, page(weakness))
        count += 1
    return injured(situation, {"count": count, **shot.fire(situation)})


def injured(situation: Situation, details: dict[str, int]) -> Verdict:
    target = situation[TARGET]
    if target == "larva":
        situation.note("larva", "nemesis/combat/injuries")
        return Verdict("kills-larva", {name: value for name, value in details.items() if name != "count"})
    return Verdict("injures", details, FollowUp("nemesis/intruder-injury", {"intruder": target}))


def strike_egg(situation: Situation) -> Verdict:
    situation.note("egg", NEST)
    die = situation[DIE]
    if die in SYMBOLS:
        situation.note("symbol-on-egg", NEST)
        return NOT_COVERED
    if die == "blank":
        situation.note("face-blank", SHOOT)
        situation.note("egg-missed", NEST)
        return MISSES_EGG
    if die == "double":
        situation.note("melee-double", MELEE)
    situation.note("egg-struck", MELEE, NEST)
    return Verdict("destroys-eggs", {"count": 1}, NOISE_ROLL)


def shoot_egg(situation: Situation) -> Verdict:
    situation.note("egg", NEST)
    if situation[DIE] in SYMBOLS and situation[WEAPON] not in shot.ANY_SIZE:
        situation.note("symbol-on-egg", NEST)
        return NOT_COVERED
    count = shot.shot_injuries(situation)
    if not count:
        return MISSES_EGG

    weakness = shot.weakness_to(situation[WEAPON])
    if weakness and situation[WEAKNESSES[weakness]]:
        if weakness == "vulnerability-energy":
            situation.note("energy-on-egg", page(weakness), NEST)
            return NOT_COVERED
        situation.note("fire-on-egg", page(weakness), NEST, reading=True)
        count += 1
    return Verdict("destroys-eggs", {"count": count, **shot.fire(situation)}, NOISE_ROLL)


def contradiction(situation: Situation) -> str | None:
    card = situation[CARD_PLAYED]
    if card == "full-auto" and (situation[ACTION] != "shoot" or situation[WEAPON] != "assault-rifle"):
        return "full-auto"
    return "not-escaping" if card in WAYS_OUT and situation[ACTION] != "escape" else None


QUESTION = Question(
    "nemesis/combat",
    facts=(
        # Vital Places comes early because, without it, a blank needs no weapon.
        *(
            ACTION,
            TARGET,
            LOADED,
            DIE,
            shot.VITAL_PLACES,
            WEAPON,
            CARD_PLAYED.usually("none"),
            IN_COMBAT,
            shot.AMMO,
            shot.EXTRA_AMMO,
        ),
        *(WEAKNESSES["vulnerability-energy"], WEAKNESSES["vulnerability-fire"]),
    ),
    outcomes={
        "forbidden": "no",
        "attacked-first": "info",
        "escapes-unattacked": "yes",
        "misses": "no",
        "misses-and-is-wounded": "no",
        "misses-egg": "no",
        "kills-larva": "yes",
        "injures": "yes",
        "destroys-eggs": "yes",
    },
    rule=combat,
    contradiction=contradiction,
    moment="intruders",
    passages=(
        *(COMBAT, SHOOT, MELEE, ESCAPE, NEST),
        *pages(*WEAPON.values, *ITS_WEAKNESSES, *WAYS_OUT, "full-auto", "taking-aim", "adrenaline"),
    ),
)
