"""The names under which a form's words are stored, which its user never sees."""

import hashlib
import re
import unicodedata
from collections.abc import Container, Iterable, Mapping

from judge.club_games.reading import ClubGame
from judge.library.snapshot import Library

LONGEST = 30
IN_USE = re.compile(
    r"game|fact|moment|chart|step|document|card|screen|table|event|track|subject|column|caption|result"
    r"|unknown|yes|no|not-covered|lang|beside|change|sealed|typed|since|player|question|new|(total|roll|result)-\d+"
)
"""Messages, addresses and the forms themselves mean something else by these."""


def name_for(text: str, taken: Container[str] = ()) -> str:
    """The same words get the same name and others another, since a table's log outlives a fact that it names."""
    words = re.findall(r"\w+", "".join(c for c in unicodedata.normalize("NFKD", text.lower()) if c.isascii()))
    name = "-".join(word for word in words if word != "or")[:LONGEST].strip("-_")
    name = name if name[:1].isalpha() else f"n{name}"
    is_telling = len(text) <= LONGEST and unicodedata.normalize("NFKD", text).encode("ascii", "ignore").strip()
    is_plain = is_telling and all(ord(char) < 0x250 for char in text) and not IN_USE.fullmatch(name)
    candidate, seed = name if is_plain else "", text
    while not candidate or candidate in taken:
        seed = hashlib.sha256(seed.encode()).hexdigest()
        candidate = f"{name}-{seed[:4]}"
    return candidate


def shared_names(texts: Iterable[tuple[str, str]], stored: Mapping[str, str]) -> dict[str, str]:
    """By text, from each one with the name that it had. Equal texts share a name, and one that is reworded keeps it."""
    listed = list(texts)
    names = {text: name for name, text in stored.items() if any(text == one for _, one in listed)}
    for name, text in listed:
        if text not in names:
            is_free = name in stored and name not in names.values()
            names[text] = name if is_free else name_for(text, {*stored, *names.values()})
    return names


def as_message(text: str) -> str:
    """A `$` in a message would start a placeholder."""
    return text.replace("$", "$$")


def tidy(typed: str) -> str:
    return " ".join(re.split(r"[ \t\r\n]+", unicodedata.normalize("NFC", typed).strip()))


def whole_number(typed: str) -> int | None:
    text = unicodedata.normalize("NFKC", typed).strip().replace("\u2212", "-")
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,6}", text) else None


def wording_of(game: ClubGame, library: Library) -> dict[str, str]:
    """The game's messages as readers see them in its source language, by key."""
    ids = (unit.id for unit in game.content.units.values() if unit.kind == "message")
    return {unit.id.partition(":")[2]: unit.text.replace("$$", "$") for unit in filter(None, map(library.source, ids))}


def under(wording: Mapping[str, str], start: str) -> dict[str, str]:
    """Those whose key is `start` and one more name, by that name."""
    rest = ((key.removeprefix(start), text) for key, text in wording.items() if key.startswith(start))
    return {name: text for name, text in rest if "." not in name}
