"""A rules reference and judge assistant for tabletop games.

The public surface is the command line, the JSON API and the content format. Every Python name is internal.
"""
