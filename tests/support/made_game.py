"""A game that began as an import, from a made-up rulebook."""

from judge.importing.manuscripts import parse_manuscript
from judge.making.naming import Naming

RULEBOOK = """# The Ferry

## 1 Set-up

Each player takes a ferry and 3 coins. Shuffle the weather cards.

## 2 The turn

On your turn, load your ferry and then cross the river.

### 2.1 Loading

A ferry carries at most 3 passengers. Each passenger pays 1 coin on boarding.

### 2.2 Crossing

You may cross with at least 1 passenger aboard. An empty ferry stays at the jetty. See 2.3.

### 2.3 Fog

In fog, only a ferry with a lantern may cross.

## 3 The end

The first player to have 12 coins wins.
"""
NAMING = Naming("The Ferry", "Carry passengers over the river.", "Riverside Club", "1.0", "CC BY 4.0", 2, 4)


def import_book(directory, text=RULEBOOK, slug="ferry", lang="en", name="ferry.md", replacing=None):
    """Returns the ids of its passages, by number."""
    (stored,) = directory.books.add([parse_manuscript(name, text.encode(), lang)], slug, replacing)
    return {change.after.number: change.id for change in stored.passages}


def make_game(directory, slug="ferry"):
    """Imported and named. Returns the ids of its passages, by number."""
    passages = import_book(directory, slug=slug)
    directory.workshop.adopt(slug, NAMING)
    return passages


def crossing(passages):
    """A question on them: its data and its messages."""
    data = {
        "moment": "turn",
        "passages": [passages["2.2"]],
        "facts": ["fog"],
        "fact": {"fog": {"per": "table"}},
        "outcomes": {"allowed": "yes", "forbidden": "no"},
        "row": [
            {"when": {"fog": True}, "step": "fog", "cites": [passages["2.3"]], "outcome": "forbidden"},
            {"step": "clear", "cites": [passages["2.2"]], "outcome": "allowed"},
        ],
    }
    messages = {
        "moment.turn": "On your turn",
        "cross.title": "Can I cross without a lantern?",
        "cross.summary": "Fog and lanterns.",
        "fact.fog.label": "Fog",
        "fact.fog.question": "Is there fog?",
        "cross.outcome.allowed": "You can cross",
        "cross.outcome.forbidden": "You cannot cross",
        "cross.step.fog": "It is foggy.",
        "cross.step.clear": "The river is clear.",
    }
    return data, messages
