"""Facts that several questions read, or that a table keeps."""

from judge.checker import YES_NO, Fact, roll
from judge.games.locke.characters import CHARACTERS

STATES = ("normal", "partner", "arrested", "incapacitated", "dead")
# Both run past the highest printed value, since a transformation check can raise them.
LEVELS = tuple(range(9))
WILLPOWERS = tuple(range(2, 11))

PLAYERS = Fact("players", tuple(range(2, 13)), lasts="game")
STAGE = Fact("stage", ("planet", "base"), circumstance=True)
STATE = Fact("state", STATES, circumstance=True)
CHARACTER = Fact("character", CHARACTERS, secret=True, named_under="locke/characters")

# A player gives the number itself when it is no longer the printed one, or to keep their character secret.
LEVEL_FROM = Fact("level_from", ("character", "number"), circumstance=True)
WILLPOWER_FROM = Fact("willpower_from", ("character", "number"), circumstance=True)

SEX = Fact("sex", ("male", "female", "unstated"), secret=True, circumstance=True)
LEVEL = Fact("level", LEVELS, secret=True)
WILLPOWER = Fact("willpower", WILLPOWERS, secret=True)
DURABILITY = Fact("durability", tuple(range(1, 8)), secret=True)
CONVERTED = Fact("converted", YES_NO, secret=True)

# The book does not give each silhouette's sex, so one is described by the three things that rules ask of it.
SILHOUETTE_SIDE = Fact("silhouette_side", ("good", "evil", "special"), circumstance=True)
SILHOUETTE_FEMALE = Fact("silhouette_female", YES_NO)
SILHOUETTE_IS = Fact("silhouette_is", ("locke", "hijiri-yuki", "other"), circumstance=True)

NOVA_TRIED = Fact("nova_tried", YES_NO)
OFFICE_TRIED = Fact("office_tried", YES_NO)

WHITE_HOLE = Fact("white_hole", YES_NO)
KEY_POINTS_DESTROYED = Fact("key_points_destroyed", (0, 1, 2, 3, 4))

ANNOUNCED_LEVEL = Fact("announced_level", LEVELS)
ANNOUNCED_WILLPOWER = Fact("announced_willpower", WILLPOWERS)
CHECK_ROLL = roll("check_roll", 2)

IN_AUDIO_ROOM = Fact("rests_in_audio_room", YES_NO)
AUDIO_REST = Fact(
    "audio_room_rest", ("incapacitates", "leaves-awake"), default="incapacitates", cites=("locke/base/audio-room",)
)
