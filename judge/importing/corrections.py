"""Editors' splits, joins, titles and numbers, laid over a book as it was read, and carried to its next edition."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel

from judge.importing import headings, matching
from judge.importing.pieces import first_words
from judge.importing.splitting import Section
from judge.importing.to_markdown import to_markdown
from judge.library import markup

CONTEXT = 60
SAME_PLACE = 0.75
SENTENCE_END = re.compile(r"(?<=[^\W\d]{2}[.!?]) +(?=[^\W\da-z]|[¿¡]|\d+\.\d|\*\*)|(?<=[。！？])(?=[^\s」』）*])")
IN_BLOCK = re.compile(r"[ |]|- |\d+\. ")
PIECE = re.compile(r" \(\d+\)$")


class Place(NamedTuple):
    """In the book as it was read."""

    section: int
    offset: int = 0


@dataclass(frozen=True)
class Correction:
    """Of the passage that starts at a place. Within a section, that there is one at all is the split."""

    number: str | None = None
    title: str | None = None
    depth: int | None = None
    joined_id: str = ""
    """If it is joined to the passage before: the id that it had, and gets back if it is split off again."""


Corrections = Mapping[Place, Correction]


def corrected(as_read: Sequence[Section], corrections: Corrections) -> dict[Place, Section]:
    """The passages that readers get, by where each one starts."""
    cuts: dict[int, set[int]] = defaultdict(set)
    for place in corrections:
        cuts[place.section].add(place.offset)
    passages: dict[Place, Section] = {}
    last = Place(0)
    for index, whole in enumerate(as_read):
        for start, end in pairwise([*sorted({0, *cuts.get(index, ())}), len(whole.text)]):
            correction = corrections.get(Place(index, start), Correction())
            section = whole if (start, end) == (0, len(whole.text)) else with_text(whole, whole.text[start:end].strip())
            if start:
                # The sections within the whole stay within it, and do not fall to what is split off.
                section, within = split_off(whole, section.text), as_read[index + 1 : index + 2]
                section = replace(section, depth=max(one.depth for one in (section, *within)))
            if correction.joined_id and passages:
                passages[last] = joined(passages[last], section)
            else:
                last = Place(index, start)
                passages[last] = _renamed(section, correction)
    return passages


def fragments(as_read: Sequence[Section], start: Place, end: Place) -> Iterator[tuple[Place, str]]:
    """The text from one place to another, cut wherever a passage could start."""
    for index in range(start.section, min(end.section + 1, len(as_read))):
        section = as_read[index]
        for offset, following in pairwise([0, *_cut_points(section.text), len(section.text)]):
            if start <= (place := Place(index, offset)) < end:
                text = section.text[offset:following]
                yield place, _with_heading(section, text) if place > start and not offset else text


def with_text(section: Section, text: str) -> Section:
    """A title that is only the first words follows them."""
    is_untitled = markup.is_opening_of(section.title, section.text)
    return replace(section, text=text, title=(is_untitled and _opening(text)) or section.title)


def untitled(section: Section) -> Section:
    """What was taken for its title is text."""
    text = _with_heading(replace(section, number=""), section.text)
    return replace(section, title=_opening(text) or section.title, text=text)


def joined(first: Section, second: Section) -> Section:
    """The second one's heading becomes text, unless it only says that the first goes on."""
    goes_on = second.number == first.number and PIECE.sub("", second.title) == PIECE.sub("", first.title)
    text = second.text if goes_on and PIECE.search(second.title) else _with_heading(second, second.text)
    return with_text(first, f"{first.text}\n\n{text}".strip())


def split_off(whole: Section, text: str) -> Section:
    """Its first line is its heading if it looks like one. Otherwise it is more of the same rule."""
    line, _, rest = text.partition("\n")
    heading = markup.to_plain(re.sub(r"^(\d+)\. ", r"\1\\. ", line))
    if rest.strip() and headings.is_title(heading) and not line.startswith(("|", "- ", "![")):
        number, title = headings.number_and_title(heading)
        return Section(number, title, rest.strip(), whole.page, whole.depth, headings.division(heading))
    if rule := headings.numbered(text.partition("\n")[0]):
        text = f"{rule[1]}\n{rest}".strip()
        return Section(rule[0], _opening(text) or rule[0], text, whole.page, whole.depth, headings.division(heading))
    is_titled = whole.number or not markup.is_opening_of(whole.title, whole.text)
    return replace(whole, title=_opening(text) or whole.title, text=text, depth=whole.depth + bool(is_titled))


def same_place(text: str, offset: int, other: str) -> tuple[float, int]:
    """How alike the most alike place is at which another wording could be cut, and its offset."""
    before, after = _around(text, offset)

    def likeness(candidate: int) -> float:
        other_before, other_after = _around(other, candidate)
        # The start of what is split off says the most. What comes before tells repeated words apart.
        opening = Indel.normalized_similarity(after[: CONTEXT // 3], other_after[: CONTEXT // 3])
        return (opening + Indel.normalized_similarity(after, other_after)) / 2 + (
            Indel.normalized_similarity(before, other_before) / 5
        )

    return max(((likeness(candidate), candidate) for candidate in _cut_points(other)), default=(0, 0))


def carried(
    as_read: Sequence[Section], corrections: Corrections, edition: Sequence[Section]
) -> tuple[Corrections, list[str]]:
    """The corrections at their places in the edition, and a name for each that no longer applies."""
    moved = {old: new for new, old in matching.match(as_read, edition).items()}
    kept: dict[Place, Correction] = {}
    lost = []
    for place, correction in sorted(corrections.items()):
        old, new = as_read[place.section], moved.get(place.section)
        target = None if new is None else _cut_in(edition, new, old.text, place.offset) if place.offset else Place(new)
        if new is not None and correction.joined_id and moved.get(place.section - 1, new) != new - 1:
            # Something else stands before it now, and is not what it belongs to.
            target = None
        applies = target is not None and target not in kept
        if target is not None and applies:
            was, now = (starting_at(book, at).number for book, at in ((as_read, place), (edition, target)))
            # A number that the edition itself has changed is newer than ours.
            applies = correction.number is None or now in (was, "", correction.number)
            kept[target] = correction if applies else replace(correction, number=None)
        if not applies:
            section = _renamed(starting_at(as_read, place), correction)
            lost.append(f"{section.number} {section.title}".strip())
    return kept, lost


def starting_at(book: Sequence[Section], place: Place) -> Section:
    whole = book[place.section]
    return split_off(whole, whole.text[place.offset :]) if place.offset else whole


def _cut_in(edition: Sequence[Section], index: int, text: str, offset: int) -> Place | None:
    """A long section's text may have moved to the piece before or after."""
    if edition[index].text == text:
        return Place(index, offset)
    stem = PIECE.sub("", edition[index].title)
    near = (other for other in range(max(index - 1, 0), min(index + 2, len(edition))))
    pieces = (other for other in near if PIECE.sub("", edition[other].title) == stem)
    (likeness, found), other = max((same_place(text, offset, edition[other].text), other) for other in pieces)
    return Place(other, found) if likeness >= SAME_PLACE else None


def _around(text: str, offset: int) -> tuple[str, str]:
    before, after = text[max(offset - 3 * CONTEXT, 0) : offset], text[offset : offset + 3 * CONTEXT]
    before, after = (" ".join(markup.LINK.sub(r"\g<label>", side).split()) for side in (before, after))
    return before[-CONTEXT:], after[:CONTEXT]


def _cut_points(text: str) -> Iterator[int]:
    """Where a line or a sentence starts, but not inside a table, an item of a list, bold type or a picture."""
    start, before = 0, ""
    for line in text.split("\n"):
        if start and line and line[0] != " " and not (line[0] == "|" and before.startswith("|")):
            yield start
        for end in () if IN_BLOCK.match(line) else SENTENCE_END.finditer(line):
            said = line[: end.end()].replace("\\[", "").replace("\\]", "")
            if said.count("**") % 2 == 0 and said.count("[") == said.count("]"):
                yield start + end.end()
        start, before = start + len(line) + 1, line


def _renamed(section: Section, correction: Correction) -> Section:
    section = untitled(section) if correction.title == "" else section
    number = section.number if correction.number is None else correction.number
    depth = section.depth if correction.depth is None else correction.depth
    division = section.division if number else ""
    return replace(section, number=number, title=correction.title or section.title, depth=depth, division=division)


def _with_heading(section: Section, text: str) -> str:
    title = "" if markup.is_opening_of(section.title, section.text) else section.title
    # As a paragraph, even if it starts like an item of a list.
    heading = re.sub(r"^(\d+)\. ", r"\1\\. ", to_markdown(f"{section.number} {title}".strip()))
    runs_in = not title and not IN_BLOCK.match(text)
    return (" " if runs_in else "\n\n").join(filter(None, [heading, text]))


def _opening(text: str) -> str:
    return first_words(markup.to_plain(text[:400]))
