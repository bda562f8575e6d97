"""Facts that several questions read, or that a table keeps."""

from judge.checker import YES_NO, Fact
from judge.games.locke.characters import CHARACTERS

STATES = ("normal", "partner", "arrested", "incapacitated", "dead")

STATE = Fact("state", STATES)
CHARACTER = Fact("character", CHARACTERS, secret=True, named_under="locke/characters")

# The 60 silhouettes are not in the sources, so a silhouette is described by the three things that rules ask of it.
SILHOUETTE_SIDE = Fact("silhouette_side", ("good", "evil", "special"))
SILHOUETTE_FEMALE = Fact("silhouette_female", YES_NO)
SILHOUETTE_IS = Fact("silhouette_is", ("locke", "hijiri-yuki", "other"))

NOVA_TRIED = Fact("nova_tried", YES_NO)
OFFICE_TRIED = Fact("office_tried", YES_NO)

WHITE_HOLE = Fact("white_hole", YES_NO)
KEY_POINTS_DESTROYED = Fact("key_points_destroyed", (0, 1, 2, 3, 4))
