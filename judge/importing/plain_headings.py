"""Finds the headings of a text that marks none, by their shape and by what stands around them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.importing import headings
from judge.importing.lines import BULLET, CELL, STEP, UNSPACED, Line, unmarked
from judge.importing.wrapping import is_finished

MOST_WORDS = 10
LONGEST_UNSPACED = 30
SHORTEST_PROSE = 20
"""In columns. A shorter line may be a caption."""
MOST_WITHIN = 7
FIRST = ("1", "A", "I")
CAPITALS, PLAIN, COUNTED = 1, 2, 3
"""The levels that a guess gives."""

RANGE = re.compile(r"\d+-\d+\.? ")
WIDE = re.compile(f"[{UNSPACED}]")
DECORATED = re.compile(
    r"[■◆●▼▶★◎□◇]\s*(.+?)\s*[■◆●▼★◎□◇]?|【(.+)】|[＜<《](.+)[＞>》]"
    r"|[=*~—-]{2,}\s*(\w.*?)\s*[=*~—-]{2,}"
)
BROKEN_OFF = re.compile(
    r"(?:[,、&/+=(–-]|\b(?:the|an?|of|to|and|or|with|for|from|by|your|their|each|is|are|that|THE|OF|AND|OR|DE|DEL|LA|EL"
    r"|de|del|el|la|los|las|una?|y|en|con|por|para|que|al|su|sus|et|les?|des|du|und|der))$"
)
NO_HEADING = re.compile(r"[a-z]{2}[.!?] |[。=©@]|www\.|https?:|[:：].*\d|\d\D+\d\D+\d|\d \d|^\W*[a-zA-Z]\W*$")
ASIDE = re.compile(
    r"\W*(?:(?:for |por )?(?:examples?|ejemplos?|exemples?|beispiel|notes?|notas?|important\w*|attention|atención"
    r"|exceptions?|excepci[oó]n|tips?|hints?|consejo|reminder|remember|recuerda|warning|fig(?:ure|ura)?|or|and|then)"
    r"\W*\d*\W*$|(?:example|ejemplo|note|nota|exception|important\w*) ?\d*:"
    r"|(?:例|注意?|補足|ヒント|例外|重要)\W*\d*\W*$)",
    re.IGNORECASE,
)
BACK_MATTER = re.compile(
    r"(?:glossary|glosario|glossaire|glossar|index|[ií]ndice|credits|cr[ée]ditos|crédits|appendix|ap[eé]ndice|anexo|faq"
    r"|preguntas frecuentes|disposici[oó]n\w* \w+)\b.{0,30}"
    r"|(?:用語集|用語解説|索引|付録|[附付]\s*則|クレジット|よくある質問).{0,10}",
    re.IGNORECASE,
)
USUAL = re.compile(
    r"(?:game |the )?(?:set[ -]?up|components|contents|overview|introduction|goal|object(?:ive)?|end|scoring|play)"
    r"(?: of the game)?|(?:preparación|componentes|contenido|objetivo|fin(?:al)?)(?: del juego| de la partida)?"
    r"|(?:ゲームの)?(?:準備|内容物|目的|概要|終了|流れ)",
    re.IGNORECASE,
)


class Guess(NamedTuple):
    title: str
    """With its number."""
    level: int
    stands_out: bool
    """By more than being short: it has capitals, a decoration, or empty lines around it."""


class _Row(NamedTuple):
    line: int
    text: str
    title: str
    """Empty unless it is shaped like a heading."""
    gap_before: bool
    gap_after: bool


def heading_shape(line: str) -> str:
    """The line as a title, or nothing if it could be none wherever it stood."""
    text = line.strip()
    if not text or len(text) > headings.LONGEST_HEADING:
        return ""
    if decorated := DECORATED.fullmatch(text):
        text = decorated[decorated.lastindex or 0]
    elif line[0] in " \t" and not text.isupper() and (line[:2].isspace() or line[0] == "\t"):
        return ""
    if text.isupper() or (text.istitle() and text.count(" ") < 3) or USUAL.fullmatch(text[:-1]):
        text = text.rstrip(":：!").rstrip() or text
    # It opens with a reference or a range. One that opens a section is found by its number.
    if (headings.division(text) and not headings.numbered(text)) or RANGE.match(text):
        return ""
    words = headings.number_and_title(text)[1] if not headings.COUNTED.fullmatch(text) else text
    opening = words.lstrip('¿¡“"«「『')[:1]
    is_long = len(words.split()) > MOST_WORDS or len(WIDE.findall(words)) > LONGEST_UNSPACED
    if is_long or not opening.isalpha() or opening.islower() or not headings.is_title(text):
        return ""
    is_sentence = is_finished(words.rstrip("?？")) and not words.isupper()
    return "" if is_sentence or NO_HEADING.search(words) or BROKEN_OFF.search(words) or ASIDE.match(words) else text


def guess_headings(lines: Sequence[Line]) -> dict[int, Guess]:
    """By their place among the lines."""
    rows = list(_rows(lines))
    found: dict[int, Guess] = {}
    # Backwards, since a heading is known by the text or the lesser heading that follows it.
    for place in reversed(range(len(rows) - 1)):
        row, after = rows[place], rows[place + 1]
        before = rows[place - 1] if place else None
        if not row.title or after.text.lstrip()[:1].islower():
            continue
        is_decorated = bool(DECORATED.fullmatch(row.text.strip()))
        if is_decorated and any(other and other.text[0] == row.text[0] for other in (before, after)):
            continue
        is_counted = bool(headings.number_and_title(row.title)[0])
        is_capitals = row.title.isupper() and len(row.title) > 3
        is_named = bool(USUAL.fullmatch(row.title) or BACK_MATTER.fullmatch(row.title))
        is_apart = row.gap_before and (row.gap_after or (_is_item(after.text) and not is_counted))
        level = CAPITALS if is_capitals or is_decorated else COUNTED if is_counted else PLAIN
        guess = Guess(row.title, level, is_capitals or is_decorated or is_apart)
        if is_counted and _is_in_list(before, row, after):
            continue
        opens = row.gap_before or not before or _closes(before.text) or is_named
        is_loud = is_capitals and before is not None and len(before.text) <= headings.LONGEST_HEADING
        if lesser := found.get(after.line):
            is_above_two = place + 2 < len(rows) and rows[place + 2].line in found
            is_above = level < lesser.level and _count_of(after.text) in ("", *FIRST)
            is_heading = not before or (opens and (is_above or is_named or (is_apart and not is_above_two)))
        elif is_apart or is_named:
            is_heading = is_named or not after.title or bool(headings.numbered(after.text))
        elif _is_prose(after.text) or _is_item(after.text):
            # A label of a picture stands among other labels, and so does an item of a list without bullets.
            follows_heading = (
                before and before.title and (place < 2 or before.gap_before or _closes(rows[place - 2].text))
            )
            is_heading = (opens or is_loud or bool(follows_heading)) and (not row.gap_after or guess.stands_out)
        else:
            is_heading = opens and is_capitals and not after.text.isupper()
        if is_heading and not (before and before.text.endswith((":", "：")) and not (is_capitals or row.gap_before)):
            found[row.line] = guess
    return _without_stray_capitals(found)


def _without_stray_capitals(found: dict[int, Guess]) -> dict[int, Guess]:
    """One or two headings in capitals among many others are not what all those belong to."""
    capitals = sum(guess.level == CAPITALS for guess in found.values())
    if capitals * MOST_WITHIN >= len(found):
        return found
    return {index: guess._replace(level=max(guess.level, PLAIN)) for index, guess in found.items()}


def _rows(lines: Sequence[Line]) -> Iterator[_Row]:
    for index, line in enumerate(lines):
        if text := unmarked(line.text).rstrip():
            gap_before = not index or not lines[index - 1].text
            gap_after = index + 1 == len(lines) or not lines[index + 1].text
            yield _Row(index, text, "" if line.text.startswith(CELL) else heading_shape(text), gap_before, gap_after)


def _is_item(text: str) -> bool:
    return bool(BULLET.fullmatch(text) or STEP.fullmatch(text))


def _is_prose(text: str) -> bool:
    width = len(text) + len(WIDE.findall(text[:SHORTEST_PROSE]))
    return width > headings.LONGEST_HEADING or (width >= SHORTEST_PROSE and is_finished(text))


def _closes(text: str) -> bool:
    """Nothing of it is left for the next line."""
    is_entry = _is_item(text) or text[0].isdigit() or headings.is_contents_entry(text)
    return is_finished(text) or (is_entry and not BROKEN_OFF.search(text[-8:]))


def _is_in_list(before: _Row | None, row: _Row, after: _Row) -> bool:
    """A neighbour is counted too, and neither starts a lesser list nor ends a list that names the headings."""
    own = headings.number_and_title(row.title)[0]
    earlier, later = (_count_of(other.text) if other else "" for other in (before, after))
    starts_over = own in FIRST
    is_after_item = earlier and not starts_over and (not row.gap_before or _follows(own, earlier))
    return bool(is_after_item or (later and _follows(later, own)))


def _count_of(text: str) -> str:
    return headings.number_and_title(text)[0] if STEP.fullmatch(text) or headings.LETTERED.fullmatch(text) else ""


def _follows(number: str, earlier: str) -> bool:
    if number.isdecimal() or earlier.isdecimal():
        return number.isdecimal() and earlier.isdecimal() and int(number) == int(earlier) + 1
    return number != earlier
