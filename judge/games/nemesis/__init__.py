"""Nemesis, base game."""

MOMENTS = ("setup", "actions", "intruders", "health", "escape", "ending")
