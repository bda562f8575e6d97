"""The 27 character cards, in the order of table 2.1."""

from typing import NamedTuple


class Sheet(NamedTuple):
    """What a character card prints. None is a value that the sources lack, which has to be asked for."""

    alignment: str | None
    sex: str | None
    """The table itself prints "??" for two characters: that is `unstated`."""
    level: int | None
    power: int | None
    durability: int | None
    willpower: int | None


SHEETS = {
    "locke-1": Sheet("good", "male", 6, 50, 6, 8),
    "locke-2": Sheet("good", "male", 6, 40, 5, 7),
    "locke-3": Sheet("good", "male", 6, 30, 5, 6),
    "liza": Sheet("good", "female", 6, 35, 6, 6),
    "riot": Sheet("evil", "male", 6, 50, 6, 5),
    "lord-leon": Sheet("special", "male", 6, 50, 5, 7),
    "elmi": Sheet("special", "unstated", 6, 40, 3, 4),
    "nagato": Sheet("evil", "male", 5, 40, 6, 6),
    "grunberg-s": Sheet("special", "unstated", 5, 35, 5, 6),
    "amazona": Sheet("eg", "female", 5, 25, 5, 5),
    "rag": Sheet("good", "male", 5, 30, 5, 4),
    "ran-g": Sheet("good", "male", 5, 30, 4, 6),
    "grunberg-e": Sheet("evil", "male", 5, 30, 4, 5),
    "francis": Sheet("good", "female", 4, 25, 4, 5),
    "nia": Sheet("good", "female", 4, 20, 4, 5),
    "ran-eg": Sheet("eg", "male", 4, 20, 4, 4),
    "cornelia": Sheet("eg", "female", 4, 20, 4, 4),
    "lema": Sheet("good", "female", 4, 20, 3, 4),
    "marian": Sheet("good", "female", 4, 20, 3, 3),
    "octavius": Sheet(None, "male", 4, 10, 2, 3),
    "yamaki-2": Sheet("good", "male", 2, 15, 5, 9),
    "jessica": Sheet("special", "female", 1, 10, 2, 2),
    "hijiri-yuki": Sheet("special", "male", 0, 0, 7, 7),
    "yamaki-1": Sheet("good", "male", 0, 0, 6, 5),
    "stroheim-e": Sheet("evil", "male", 0, 0, 5, 5),
    "stroheim-s": Sheet("special", None, None, None, None, None),
    "dr-wong": Sheet("special", None, None, None, None, None),
}
CHARACTERS = tuple(SHEETS)

# These alignments come from the strategy book, and Yamaki 2's only by inference, so a ruling on them says so.
SECOND_HAND_ALIGNMENTS = ("marian", "yamaki-2", "jessica", "hijiri-yuki", "yamaki-1", "stroheim-e", "dr-wong")
