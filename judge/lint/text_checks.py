"""The checks of one text, by itself and against its source. A slightly wrong translation is a wrong ruling."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from string import Template
from weakref import WeakKeyDictionary

from cachetools import cached

from judge.library import markup
from judge.library.bounded_cache import memoized
from judge.library.snapshot import Library
from judge.library.terms import bare_title, terms_in
from judge.library.units import CLUB_RULING, Language, Unit
from judge.lint.cue_checks import malformed_lines
from judge.lint.finding import Finding
from judge.search.analysis import name_key, runs, stem

LONGEST_TEXT = 20_000
DEEPEST_NESTING = 8
PLAIN_KINDS = ("message", CLUB_RULING)
"""They have no title, and are not Markdown."""
RECENT_LINES = 256
"""Several checks read each line, and a source's again for each of its translations."""

NUMBER = re.compile(r"\d*d\d+(?![a-z])|\d+(?:\.\d+)*")
NOT_PROSE = re.compile(r"\]\([^()\s]*\)|\$\{?[a-z_]+\}?|^\s*\d+\.\s", re.MULTILINE)
# The checks skip these, because their patterns take the square of a word's length.
ENDLESS_WORD = re.compile(r"\d{30,}|\b\w{300,}")
STEP = re.compile(r"^\s*\d+\.\s", re.MULTILINE)
ITEM = re.compile(r"^\s*[-*+]\s", re.MULTILINE)
NESTING = re.compile(r"^(?:[ \t]{0,3}(?:>|[-*+]\s|\d+\.\s)|\t| {4})+", re.MULTILINE)
# UTF-8 read as Windows-1252 or as Shift_JIS, and what an encoding leaves of characters that it lacks.
GARBLED = re.compile(
    r"[ÃÂ][\x80-\xbf‘-„]|â€|ã[‚ƒ\x80-\x83]|[縺繧繝][^\s]?[縺繧繝]|ﾃ[｡-ｿ]\w|\ufffd|\?\?+|[\x00-\x08\x0b-\x1f]"
)
QUOTED = re.compile(r"[(（«「“\"][^()（）«»「」“”\"]*[)）»」”\"]")
JAPANESE_CLAUSE = re.compile(r"[ぁ-ヿ一-鿿]*(?:[をはがにの][ぁ-ヿ一-鿿]{3,}|ます|です)[ぁ-ヿ一-鿿]*")


def findings(library: Library, unit: Unit) -> list[Finding]:
    """Everything, also what the unit has dismissed."""
    if len(unit.whole_text) > LONGEST_TEXT:
        return [Finding("lint.too-long", str(LONGEST_TEXT), blocks=True)]
    source = library.source(unit.id) or unit
    found = [*_form(library, source, unit), *dead_links(library, unit)]
    if unit.is_cues:
        return [*found, *malformed_lines(unit)]
    if unit.kind == "message" and _placeholders(unit) != _placeholders(source):
        names = ", ".join(f"${name}" for name in sorted(_placeholders(source)))
        found.append(Finding("lint.placeholders", names or "-", blocks=True))
    if source.lang != unit.lang and not any(finding.blocks for finding in found):
        found += _compare(_lines(source), _lines(unit), _language(library, source), _language(library, unit))
        found += _glossary(library, source, unit)
    if unit.kind == "term" and (twin := namesake(library, unit)):
        found.append(Finding("lint.duplicate-term", bare_title(twin)))
    return found


def namesake(library: Library, entry: Unit) -> Unit | None:
    """Another term or FAQ entry of the game with the same title, but for case, accents and punctuation."""
    return next((other for other in _by_title(library).get(_title_key(entry), ()) if other.id != entry.id), None)


@cached(WeakKeyDictionary(), key=lambda library: library)
def _by_title(library: Library) -> dict[tuple[str, ...], list[Unit]]:
    entries = defaultdict(list)
    for entry in library.entries():
        if entry.kind != "passage":
            entries[_title_key(entry)].append(entry)
    return entries


def _title_key(entry: Unit) -> tuple[str, ...]:
    title = bare_title(entry) if entry.kind == "term" else entry.title
    return entry.game, entry.kind, entry.lang, name_key(title) or title


def open_findings(library: Library, unit: Unit) -> list[Finding]:
    return [finding for finding in findings(library, unit) if finding.blocks or finding.name not in unit.dismissed]


def _numbers_in(text: str) -> set[str]:
    """Dice and numbers after normalisation."""
    return {"1" + number if number[0] == "d" else number for number in NUMBER.findall(_prose(text))}


def quantities(library: Library, unit: Unit) -> list[str]:
    """Every number and comparison, in order. An edit that changes one of them is not minor."""
    text, language = unit.whole_text, _language(library, unit)
    patterns = [NUMBER.pattern, *(words for number, words in language.numbers if number != "0")]
    numbers = [found[0] for found in re.finditer("|".join(f"(?:{pattern})" for pattern in patterns), _prose(text))]
    return [*numbers, *(kind for line in text.split("\n") for kind in _compared(line, language))]


def garbled_in(text: str) -> str:
    """The first sign of a wrong encoding. A quoted ?? is what the character table really prints."""
    found = GARBLED.search(re.sub(r"[「«“‘\"']\?\?[」»”’\"']", "", text))
    return "".join(char if char.isprintable() else "\ufffd" for char in found[0]) if found else ""


def _language(library: Library, unit: Unit) -> Language:
    """A book may be in one of which we know nothing."""
    return library.languages.get(unit.lang) or Language(unit.lang, unit.lang, complete=False)


@lru_cache(maxsize=RECENT_LINES)
def _prose(text: str) -> str:
    return ENDLESS_WORD.sub(" ", NOT_PROSE.sub(" ", unicodedata.normalize("NFKC", text)).lower())


def _placeholders(message: Unit) -> set[str]:
    return set(Template(message.whole_text).get_identifiers())


def _lines(unit: Unit) -> tuple[str, ...]:
    # A message's last plural form is the one that every language has.
    text = unit.plural_forms[-1] if unit.plural_forms else unit.text
    return (unit.title, *(line for line in text.split("\n") if line.strip()))


def dead_links(library: Library, unit: Unit) -> Iterator[Finding]:
    for _, target in markup.links(unit.text) if unit.kind not in PLAIN_KINDS else ():
        linked = library.source(target)
        if (linked is None or linked.kind == "message") and not library.picture(target):
            yield Finding("lint.dead-link", target)


def _form(library: Library, source: Unit, unit: Unit) -> Iterator[Finding]:
    """What is wrong with a text by itself."""
    # A heading may have nothing under it, in a book or in a club's game.
    served = library.get(unit.id, unit.lang) or unit
    is_elsewhere = unit.kind == "faq" and unit is source and served.lang != unit.lang
    is_theirs = unit.book or ((unit.kind == "passage" or is_elsewhere) and library.addition(unit.game))
    may_lack_body = is_theirs and (source.lang == unit.lang or not source.text.strip())
    if not all([unit.text.strip() or may_lack_body, unit.title or unit.kind in PLAIN_KINDS, *unit.plural_forms]):
        yield Finding("lint.empty", blocks=True)
    if garbled := garbled_in(unit.whole_text):
        yield Finding("lint.garbled", garbled)
    if unit.kind in PLAIN_KINDS:
        return
    if re.search(r"^#{1,6}\s", unit.text, re.MULTILINE) or "{#" in unit.title:
        yield Finding("lint.heading", blocks=True)
    if any(len(re.findall(r"[>*+.\t-]| {4}", nested)) > DEEPEST_NESTING for nested in NESTING.findall(unit.text)):
        yield Finding("lint.too-deep", str(DEEPEST_NESTING), blocks=True)
    elif markup.is_too_complex(unit.text):
        yield Finding("lint.too-complex", f"{markup.MOST_LINKS} / {markup.MOST_CELLS}", blocks=True)
    if any(note["kind"] not in markup.NOTE_KINDS or not note["title"] for note in markup.NOTE.finditer(unit.text)):
        yield Finding("lint.bad-note", ", ".join(markup.NOTE_KINDS))


def _compare(source: tuple[str, ...], target: tuple[str, ...], original: Language, language: Language) -> list[Finding]:
    whole_source, whole_target = "\n".join(source), "\n".join(target)
    found = list(_structure(whole_source, whole_target))
    # Line against line where they match up, so that a right number elsewhere cannot hide a wrong one.
    pairs = zip(source, target, strict=True) if len(source) == len(target) else [(whole_source, whole_target)]
    for before, after in filter(any, pairs):
        found += _numbers(before, after, original, language)
        found += _comparisons(before, after, original, language)
        found += _left_untranslated(before, after, original, language)
    return list(dict.fromkeys(found))


def _structure(source: str, target: str) -> Iterator[Finding]:
    for key, pattern in (("lint.steps", STEP), ("lint.items", ITEM), ("lint.notes", markup.NOTE)):
        before, after = len(pattern.findall(source)), len(pattern.findall(target))
        if before != after:
            yield Finding(key, f"{before} → {after}")
    before_links, after_links = ({link["target"] for link in markup.LINK.finditer(text)} for text in (source, target))
    for link in sorted(before_links ^ after_links):
        yield Finding("lint.link-missing" if link in before_links else "lint.link-added", link)


def _numbers(source: str, target: str, original: Language, language: Language) -> Iterator[Finding]:
    before, after = _numbers_in(source), _numbers_in(target)
    # "One" hides in articles and singulars. A wrong number in its place still shows, as one too many.
    for number in sorted(before - after - {"1"}):
        if not _is_in_words(number, target, language):
            yield Finding("lint.number-missing", number.upper())
    for number in sorted(after - before - {"1"}):
        if not _is_in_words(number, source, original):
            yield Finding("lint.number-added", number.upper())


def _is_in_words(number: str, text: str, language: Language) -> bool:
    return any(re.search(words, _prose(text)) for meant, words in language.numbers if meant == number)


def _comparisons(source: str, target: str, original: Language, language: Language) -> Iterator[Finding]:
    """`以上` includes its number, and `más de` does not."""
    before = _compared(source, original)
    after = _compared(target, language) if before else {}
    for kind in before.keys() - after.keys() if language.comparisons else ():
        instead = [after[other] for other in sorted(after.keys() - before.keys())]
        if instead or re.search(r"\d|半数|mitad|half", before[kind]):
            yield Finding("lint.comparison", f"{before[kind]} → {instead[0] if instead else '∅'}")


@lru_cache(maxsize=RECENT_LINES)
def _compared(text: str, language: Language) -> dict[str, str]:
    prose = _prose(re.sub(r"\$\{?[a-z_]+\}?", "0", unicodedata.normalize("NFKC", text))).replace("*", "")
    return {kind: match[0] for kind, pattern in language.comparisons if (match := re.search(pattern, prose))}


def _left_untranslated(source: str, target: str, original: Language, language: Language) -> Iterator[Finding]:
    unquoted = QUOTED.sub(" ", _prose(target))
    if original.code == "ja":
        left = [clause for clause in JAPANESE_CLAUSE.findall(unquoted) if clause in _prose(source)]
    else:
        # Four words in a row with a little word of the source's language among them are no name.
        words, before = re.findall(r"\w+", unquoted), " ".join(re.findall(r"\w+", _prose(source)))
        phrases = (" ".join(words[start : start + 4]) for start in range(len(words) - 3))
        copied = (phrase for phrase in phrases if phrase in before)
        left = [phrase for phrase in copied if set(phrase.split()).intersection(original.filler) - set(language.filler)]
    if left:
        yield Finding("lint.left-untranslated", left[0])


def _glossary(library: Library, source: Unit, unit: Unit) -> Iterator[Finding]:
    for term_id in terms_in(library, source) if source.game and not source.book else ():
        term = library.entry(term_id, unit.lang)
        names = (bare_title(term), term.also, *term.aliases)
        if term.lang == unit.lang and not _uses(unit.whole_text, tuple(filter(None, names)), unit.lang):
            yield Finding("lint.term", bare_title(term))


def _uses(text: str, names: tuple[str, ...], lang: str) -> bool:
    """In any inflection. Running text often shortens a term, so its first or last word will do."""
    lowered = text.lower()
    if any(name.lower() in lowered for name in names):
        return True
    used = set(_stems(text, lang))
    stems = ([word for word in _stems(name, lang) if len(word) > 2 or not word.isascii()] for name in names)
    return any(words[0] in used or words[-1] in used for words in stems if words)


@memoized(megabytes=8)
def _stems(text: str, lang: str) -> list[str]:
    words = (word for run in runs(text) for word in run.words if not word.is_function_word)
    return [word.lemma or stem(word.surface, lang)[:6] for word in words]
