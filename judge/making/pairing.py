"""Proposes which section of one edition is which of another."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import median

from judge.library.markup import LINK
from judge.library.units import Unit

MOST_UNEVEN = 1.5
"""How many times longer or shorter than usual a translation may be."""


class Outline:
    def __init__(self, passages: Sequence[Unit]) -> None:
        self.by_id = {one.id: one for one in passages}
        self.parts: dict[str, list[Unit]] = defaultdict(list)
        for passage in passages:
            self.parts[passage.parent].append(passage)

    def within(self, passage_id: str) -> Iterator[Unit]:
        for part in self.parts[passage_id]:
            yield part
            yield from self.within(part.id)


def paired(ours: Sequence[Unit], theirs: Sequence[Unit], own_top: str = "", top: str = "") -> Iterator[tuple[str, str]]:
    """By what follows the number of the section that each is within. Between two such pairs, the rest go in order."""
    our_numbers, their_numbers = _by_number(ours, own_top), _by_number(theirs, top)
    anchors = sorted(
        pair
        for number, places in our_numbers.items()
        if len(places) == len(their_numbers.get(number, ()))
        for pair in zip(places, their_numbers[number], strict=True)
    )
    yield from ((ours[one].id, theirs[other].id) for one, other in anchors)
    for (start, other_start), (end, other_end) in pairwise([(-1, -1), *anchors, (len(ours), len(theirs))]):
        between, others = ours[start + 1 : end], theirs[other_start + 1 : other_end]
        if len(between) == len(others) and not any(one.number for one in (*between, *others)):
            yield from ((one.id, other.id) for one, other in zip(between, others, strict=True))


def paired_within(ours: Outline, own: str, theirs: Outline, other: str) -> dict[str, str]:
    """The sections of two that an editor has paired. Those that find no match lose any that they had."""
    if not other:
        return {}
    inner = list(ours.within(own))
    numbers = ours.by_id[own].number, theirs.by_id[other].number
    return {one.id: "" for one in inner} | dict(paired(inner, list(theirs.within(other)), *numbers))


def doubtful(ours: Outline, theirs: Outline, links: Mapping[str, str]) -> set[str]:
    """Numbers can match where rules do not: a glossary is sorted anew in each language. Lengths then show it."""
    pairs = {own: (ours.by_id[own], theirs.by_id[other]) for own, other in links.items() if other}
    lengths = {own: (_length(one), _length(other)) for own, (one, other) in pairs.items() if one.text and other.text}
    usual = median(one / other for one, other in lengths.values()) if lengths else 1
    unlike = {own for own, (one, other) in lengths.items() if not 1 / MOST_UNEVEN < one / other / usual < MOST_UNEVEN}
    unlike_parts = Counter(pairs[own][0].parent for own in unlike)
    shuffled = {parent for parent, count in unlike_parts.items() if count > max(1, len(ours.parts[parent]) / 5)}
    return {
        own
        for own, (one, other) in pairs.items()
        if own in unlike or one.parent in shuffled or _stands_otherwise(ours, own, theirs, other.id)
    }


def _length(passage: Unit) -> int:
    """With an allowance, since short texts vary more."""
    return len(LINK.sub(r"\g<label>", passage.text)) + 20


def _stands_otherwise(ours: Outline, own: str, theirs: Outline, other: str) -> bool:
    """A section that one edition lacks shifts the numbers after it. Having as many parts speaks for a pair."""
    one, match = ours.by_id[own], theirs.by_id[other]
    parts, their_parts = len(ours.parts[own]), len(theirs.parts[other])
    is_shifted = len(ours.parts[one.parent]) != len(theirs.parts[match.parent]) and not parts == their_parts > 1
    return is_shifted or bool(one.text) != bool(match.text) or bool(parts) != bool(their_parts) or not one.number


def _by_number(passages: Sequence[Unit], top: str) -> dict[str, list[int]]:
    """Numbers can start again in each part of a book."""
    places = defaultdict(list)
    for place, passage in enumerate(passages):
        if passage.number:
            places[passage.number.removeprefix(top) if top else passage.number].append(place)
    return places
