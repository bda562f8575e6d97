"""The lines of a cue message, as translators write them. The format is in docs/cues.md."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

TOPIC = "question"
ROLE = "about."
WORDS = "words.cues"
SHARED = "shared.cues"

CUE = re.compile(r"(?P<target>[a-z0-9_.]+)(?:=(?P<value>[^:]+))?:(?P<patterns>[^→]+)→(?P<example>.*\S.*)")
WORD_LIST = re.compile(r"(?P<name>@?[a-z0-9-]+):(?P<words>.*\S.*)")


@dataclass(frozen=True)
class Cue:
    target: str
    """A fact, `about.ROLE`, or `question` for words that point to the question itself."""
    value: str
    """What the example must give. Without a slot, it is what the cue always gives."""
    patterns: tuple[str, ...]
    example: str


def lines_of(text: str) -> Iterator[str]:
    """A Japanese keyboard gives the signs in full width."""
    lines = unicodedata.normalize("NFKC", text).replace("=>", "→").replace("->", "→").split("\n")
    return filter(None, map(str.strip, lines))


def parse_cue(line: str) -> Cue | None:
    if not (parts := CUE.fullmatch(line)):
        return None
    patterns = tuple(filter(None, map(str.strip, parts["patterns"].split("|"))))
    return Cue(parts["target"], (parts["value"] or "").strip(), patterns, parts["example"].strip())


def cues_in(text: str) -> list[Cue]:
    return list(filter(None, map(parse_cue, lines_of(text))))


def word_lists(text: str) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for parts in filter(None, map(WORD_LIST.fullmatch, lines_of(text))):
        lists.setdefault(parts["name"], []).extend(filter(None, map(str.strip, re.split("[,、]", parts["words"]))))
    return lists
