"""Nemesis, base game."""

from judge.games.nemesis import pod_unlock

QUESTIONS = (pod_unlock.QUESTION,)
