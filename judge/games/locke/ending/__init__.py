"""The conditions that a character must meet to win."""

from judge.checker import Fact

ENDING = Fact("ending", ("declaration", "key-points", "nova", "office"))
