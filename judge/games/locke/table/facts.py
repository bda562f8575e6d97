"""What a Locke table keeps besides the facts that its questions share."""

from judge.checker import YES_NO, AnyFact, Fact
from judge.games.locke.facts import (
    CHARACTER,
    KEY_POINTS_DESTROYED,
    NOVA_TRIED,
    OFFICE_TRIED,
    SILHOUETTE_FEMALE,
    SILHOUETTE_IS,
    SILHOUETTE_SIDE,
    STATE,
    WHITE_HOLE,
)
from judge.play import TABLE, Note, State, seat

TURN = seat("turn")
ENDING = Fact("ending", ("none", "declaration", "key-points", "nova", "office"))
RANDOMS_DEFEATED = Fact("randoms_defeated", tuple(range(21)))

REST_TURNS = Fact("rest_turns", tuple(range(13)))
CAPTIVE = Fact("captive", YES_NO)
CONTROLLER = seat("controller", or_nobody=True)
REVEALED = Fact("revealed", YES_NO)
PROVEN_WEAK = Fact("proven_weak", YES_NO)

# Of a pair: what the first player has done to the card that the second holds now.
SEEN = Fact("seen", YES_NO)
DEFEATED = Fact("defeated", YES_NO)

FACTS: dict[str, tuple[AnyFact, ...]] = {
    "table": (TURN, KEY_POINTS_DESTROYED, WHITE_HOLE, RANDOMS_DEFEATED, ENDING),
    "player": (
        CHARACTER,
        STATE,
        REST_TURNS,
        CAPTIVE,
        CONTROLLER,
        SILHOUETTE_SIDE,
        SILHOUETTE_FEMALE,
        SILHOUETTE_IS,
        PROVEN_WEAK,
        NOVA_TRIED,
        OFFICE_TRIED,
    ),
    "pair": (SEEN, DEFEATED),
}

# These only follow from events, and cannot be set.
DECLARER = seat("declarer")
ANSWER = Fact("answer", ("approved", "rejected"))
ROLLS_DUE = Fact("release_rolls_due", tuple(range(13)))
REST_BEGAN_THIS_TURN = Fact("rest_began_this_turn", YES_NO)
KILLED_BY_NOVA = Fact("killed_by_nova", YES_NO)
VICTOR_TRANSFORMED = Fact("victor_transformed", YES_NO)


def is_over(state: State) -> bool:
    return state.get(TABLE, ENDING) not in ("none", None)


def unless_playing(state: State, **fields: object) -> Note | None:
    return Note("table.game-is-over", ("locke/victory",)) if is_over(state) else None
