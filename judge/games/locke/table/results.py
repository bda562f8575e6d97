"""The facts that decide who has won, as far as the cards known to the table settle them."""

from collections.abc import Collection

from judge.checker import Value
from judge.games.locke.characters import SHEETS
from judge.games.locke.facts import CHARACTER, STATE
from judge.games.locke.table.cards import LOCKES, defeats_by, may_have_won_as_stroheim
from judge.games.locke.table.facts import ENDING, KILLED_BY_NOVA
from judge.play import TABLE, About, State

GRUNBERGS = ("grunberg-s", "grunberg-e")
RANS = ("ran-g", "ran-eg")
RIVALS = {
    "grunberg_ran_or_nia_alive": (*GRUNBERGS, *RANS, "nia"),
    "locke_ran_or_nia_alive": (*LOCKES, *RANS, "nia"),
    "ran_or_nia_alive": (*RANS, "nia"),
    "grunberg_alive": GRUNBERGS,
}
WARDS = {"lockes": LOCKES, "lema": ("lema",), "rag": ("rag",), "nia": ("nia",)}


def winning_facts(state: State, about: About) -> dict[str, Value | None]:
    facts: dict[str, Value | None] = {
        "players": len(state.players),
        "good_alive": _side_alive(state, "good"),
        "evil_alive": _side_alive(state, "evil"),
        **{name: _any_alive(state, cards) for name, cards in RIVALS.items()},
        **{name: _fate(state, cards) for name, cards in WARDS.items()},
    }
    if "player" in about:
        player = str(about["player"])
        others = [state.get(other, STATE) for other in state.after(player)]
        facts |= {"others_dead": None if None in others else others.count("dead"), **_stroheim_facts(state, player)}
        if may_have_won_as_stroheim(state, player):
            # A secured win outlasts a transformation, so the present card does not settle the result.
            facts["character"] = None
    return facts


def _any_alive(state: State, cards: Collection[str], perhaps: Collection[str] = ()) -> bool | None:
    not_dead = [
        player for player in state.having(CHARACTER, None, *cards, *perhaps) if state.get(player, STATE) != "dead"
    ]
    if any(state.get(player, CHARACTER) in cards and state.get(player, STATE) for player in not_dead):
        return True
    return None if not_dead else False


def _side_alive(state: State, side: str) -> bool | None:
    # The table does not know whether an E/G was converted.
    in_doubt = [card for card, sheet in SHEETS.items() if sheet.alignment in ("eg", None)]
    return _any_alive(state, [card for card, sheet in SHEETS.items() if sheet.alignment == side], in_doubt)


def _fate(state: State, cards: Collection[str]) -> str | None:
    # The question wants the fate just before a Nova, because it is only our reading that a death by Nova counts.
    if state.get(TABLE, ENDING) == "nova" and any(
        state.get(player, KILLED_BY_NOVA) for player in state.having(CHARACTER, *cards)
    ):
        return "alive"
    alive = _any_alive(state, cards)
    if alive is not False:
        return "alive" if alive else None
    return "dead" if state.having(CHARACTER, *cards) else None if state.having(CHARACTER, None) else "absent"


def _stroheim_facts(state: State, player: str) -> dict[str, Value | None]:
    defeats = [defeat for defeat in defeats_by(state, player) if defeat.is_random or defeat.was_locke is not False]
    certain = [defeat for defeat in defeats if defeat.happened and defeat.was_locke]
    if not certain:
        only_other_randoms = all(defeat.happened and defeat.was_locke is False for defeat in defeats)
        return {"defeated": "none" if not defeats else "other-random" if only_other_randoms else None}
    best = max(certain, key=lambda defeat: (defeat.is_random, bool(defeat.was_seen)))
    return {
        "defeated": "random-locke" if best.is_random else "liza" if best.character == "liza" else "locke",
        "saw_victim": best.was_seen,
        "victim_transformed": best.was_given_up,
        # The card was recorded while its holder had it, which is the proof that 11.8.2 asks for.
        "has_proof": True,
    }
