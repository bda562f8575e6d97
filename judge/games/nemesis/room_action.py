"""What every room action requires. (rulebook pp. 17 and 24)"""

from judge.checker import Situation
from judge.games.nemesis.facts import ROOM

ROOM_ACTION = "nemesis/actions/room"


def room_is_usable(situation: Situation) -> bool:
    room = situation[ROOM]
    situation.note(f"room-{room}", ROOM_ACTION)
    return room == "clear"
