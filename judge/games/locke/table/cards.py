"""Character cards: who holds which, who has seen it and who defeated it.

Seeing and defeating belong to a card, not to a player. So a card that is given up stays in the state as a subject of
its own (`card1`), and so does a defeated random character's. Together they are the sealed record of 11.8.2.
"""

from dataclasses import dataclass

from judge.games.locke.facts import CHARACTER
from judge.games.locke.table.facts import DEFEATED, RANDOMS_DEFEATED, REVEALED, SEEN, VICTOR_TRANSFORMED
from judge.play import TABLE, State, pair, seat

LOCKES = ("locke-1", "locke-2", "locke-3", "liza")
HOLDER = seat("holder")


@dataclass(frozen=True)
class Defeat:
    """None is unknown."""

    happened: bool | None
    character: str | None
    was_seen: bool | None
    is_random: bool = False
    was_given_up: bool = False

    @property
    def was_locke(self) -> bool | None:
        return None if self.character is None else self.character in LOCKES


def old_cards(state: State) -> list[str]:
    return [subject for subject in state.facts if subject.startswith("card")]


def _add_card(state: State) -> str:
    card = f"card{len(old_cards(state)) + 1}"
    state.facts[card] = {}
    return card


def _pairs_of(state: State, player: str) -> dict[str, str]:
    """By card: the subject for what this player has done to it."""
    pairs = {card: pair(player, card) for card in [*state.after(player), *old_cards(state)]}
    return {card: done for card, done in pairs.items() if done in state.facts}


def give_up_card(state: State, player: str) -> None:
    victories = [done for done in _pairs_of(state, player).values() if state.get(done, DEFEATED)]
    for done in victories:
        state.set(done, VICTOR_TRANSFORMED, True)
    # Only a defeat, dealt or suffered, makes an old card matter.
    if victories or any(state.get(pair(other, player), DEFEATED) is not False for other in state.after(player)):
        card = _add_card(state)
        state.set(card, HOLDER, player)
        state.set(card, CHARACTER, state.get(player, CHARACTER))
        for other in state.after(player):
            state.facts[pair(other, card)] = state.facts[pair(other, player)]
    deal_new_card(state, player)


def deal_new_card(state: State, player: str) -> None:
    state.set(player, CHARACTER, None)
    state.set(player, REVEALED, False)
    for other in state.after(player):
        state.facts[pair(other, player)] = {SEEN.name: False, DEFEATED.name: False}


def identity(state: State, player: str, character: str) -> None:
    state.set(player, CHARACTER, character)


def saw(state: State, viewer: str, player: str) -> None:
    state.set(pair(viewer, player), SEEN, True)


def revealed(state: State, player: str, character: str) -> None:
    state.set(player, CHARACTER, character)
    state.set(player, REVEALED, True)
    for other in state.after(player):
        saw(state, other, player)


def record_defeat(state: State, player: str, by: str | None) -> None:
    if by:
        state.set(pair(by, player), DEFEATED, True)
        state.set(pair(by, player), VICTOR_TRANSFORMED, None)
        return
    for other in state.after(player):
        if not state.get(pair(other, player), DEFEATED):
            state.set(pair(other, player), DEFEATED, None)


def random_defeated(state: State, by: str, character: str | None = None) -> None:
    """A random character's card is given only if it was shown."""
    count = state.get(TABLE, RANDOMS_DEFEATED)
    state.set(
        TABLE, RANDOMS_DEFEATED, count + 1 if count is not None and count + 1 in RANDOMS_DEFEATED.values else None
    )
    card = _add_card(state)
    state.set(card, CHARACTER, character)
    state.facts[pair(by, card)] = {DEFEATED.name: True}
    state.set(pair(by, card), SEEN, True if character else None)


def defeats_by(state: State, player: str) -> list[Defeat]:
    """Each card that this player defeated, or may have."""
    defeats = []
    for card, done in _pairs_of(state, player).items():
        was_given_up = state.get(card, HOLDER) is not None
        is_random = card not in state.players and not was_given_up
        # The sources do not say whether a defeat dealt as an earlier character is the new one's own, so it is asked.
        happened = None if state.get(done, VICTOR_TRANSFORMED) else state.get(done, DEFEATED)
        defeats.append(Defeat(happened, state.get(card, CHARACTER), state.get(done, SEEN), is_random, was_given_up))
    randoms_recorded = sum(state.get(card, HOLDER) is None for card in old_cards(state))
    if state.get(TABLE, RANDOMS_DEFEATED) != randoms_recorded:
        defeats.append(Defeat(None, None, None, is_random=True))
    return [defeat for defeat in defeats if defeat.happened is not False]


def may_have_won_as_stroheim(state: State, player: str) -> bool:
    """Whether this player gave up the card of Stroheim (S) and may have defeated a Locke."""
    earlier = [state.get(card, CHARACTER) for card in old_cards(state) if state.get(card, HOLDER) == player]
    return "stroheim-s" in earlier and any(defeat.was_locke is not False for defeat in defeats_by(state, player))


def locke_facts(state: State, player: str) -> dict[str, bool | None]:
    """Whether this player has killed a Locke, and has seen that same card."""
    possible = [defeat for defeat in defeats_by(state, player) if defeat.was_locke is not False]
    certain = [defeat for defeat in possible if defeat.happened and defeat.was_locke]
    sightings = {defeat.was_seen for defeat in possible}
    saw_it = True if any(defeat.was_seen for defeat in certain) else sightings.pop() if len(sightings) == 1 else None
    return {"killed_locke": True if certain else None if possible else False, "saw_locke": saw_it}
