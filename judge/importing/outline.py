"""Which section each passage is within, and which passages only point to the rules."""

import re
from collections.abc import Iterator, Sequence

from judge.importing import headings
from judge.importing.splitting import DEEPEST, Section
from judge.library.markup import is_opening_of

LIST_TITLE = re.compile(
    r"\W*(?:(?:table of|game|box|list of|lista de) )?(?:contents?|components?|materials?|materiale?s?|matériel|index"
    r"|inhalt|spielmaterial|contenidos?|contenu|componentes|[ií]ndice|sumario|sommaire|credits|cr[ée]ditos"
    r"|(?:what.s )?in the box|en la caja)(?: list| del juego| de la caja| of the (?:game|box))?\s*(?:\(\d+\)|:.*)?"
    r"|\W*(?:目\s*次|もくじ|索引|内容物|(?:セット|同梱)内容|コンポーネント|クレジット)(?:一覧)?\W*\d*\W*",
    re.IGNORECASE,
)
COUNTED_PART = re.compile(r"\W*\d+ ?[x×]? ?[^\W\d][^:]{2,50}(?<![.。])|.{2,30}\d+ ?[枚個本冊体]\W*")
PAGE_ENTRY = re.compile(r".{3,90}(?:[.…·・] ?){2}\s*\d{1,4}|\d+(?:\.\d+)+ .{2,60}(?<![.。])")
FEWEST_ENTRIES = 4
LONGEST_ENTRY = 80


def parents(sections: Sequence[Section]) -> Iterator[int | None]:
    """Each one's parent, by its position. Numbers come first, since they may have been corrected."""
    above: list[int] = []
    for position, section in enumerate(sections):
        while above and not _is_within(section, sections[above[-1]]):
            above.pop()
        yield above[-1] if above else None
        # The rest of a long section is within its first piece, and holds nothing itself.
        is_rest = above and section.number and section.number == sections[above[-1]].number and not section.division
        if not is_rest and len(above) < DEEPEST:
            above.append(position)


def is_signpost(section: Section, has_children: bool) -> bool:
    """An empty heading, a contents page or a list of components names everything and rules on nothing."""
    if not section.text:
        return has_children or not section.number
    lines = [line.strip().replace("\\", "").replace("**", "") for line in section.text.split("\n") if line.strip()]
    if LIST_TITLE.fullmatch(lines[0] if is_opening_of(section.title, section.text) else section.title):
        # Some books explain their components, and that is a rule.
        entries = [line for line in lines if len(line) < LONGEST_ENTRY or line[-1] not in ".。"]
    else:
        entries = [line for line in lines if PAGE_ENTRY.fullmatch(line) or COUNTED_PART.fullmatch(line)]
        entries = entries if len(entries) >= FEWEST_ENTRIES else []
    return sum(map(len, entries)) > sum(map(len, lines)) / 2


def _is_within(section: Section, outer: Section) -> bool:
    if headings.is_within(section.number, outer.number):
        return True
    are_rules = headings.is_compound(section.number) and headings.is_compound(outer.number)
    return outer.depth < section.depth and not (are_rules and section.number != outer.number)
