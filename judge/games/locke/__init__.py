"""超人ロック, KMC edition."""

from judge.games.locke import rejection, transformation

QUESTIONS = (rejection.QUESTION, transformation.QUESTION)
