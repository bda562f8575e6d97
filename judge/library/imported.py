"""Where an imported passage stands in its game: beside the same rule in another text, or under one as an FAQ entry."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace

from judge.library.units import Book, Unit


def placed_passages(books: Mapping[str, Book], own: Sequence[Unit], quoted: Container[str]) -> dict[str, Unit]:
    """By id, in reading order. `own` are the passages that the games have of themselves, and some are `quoted`."""
    passages = {unit.id: unit for book in books.values() for unit in _with_twins(book, own, quoted)}
    targets = {unit.id: unit for unit in own}
    # An FAQ may refer to a second edition, so editions come first.
    for kind in ("edition", "faq"):
        for passage_id, target_id in links_of(books, kind):
            target = passages.get(target_id) or targets.get(target_id)
            if target and (passage := passages.get(passage_id)):
                passages[passage_id] = replace(passage, rule=target.rule_id, kind="faq" if kind == "faq" else "passage")
    return passages


def links_of(books: Mapping[str, Book], kind: str) -> Iterator[tuple[str, str]]:
    """An FAQ entry follows a rule that was joined to another. A passage of an edition would no longer match it."""
    for tie in (book.tie for book in books.values() if book.tie and book.tie.kind == kind):
        joined = books[tie.other].joined if tie.other in books and kind == "faq" else {}
        yield from ((passage, joined.get(target, target)) for passage, target in tie.links.items() if target)


def _with_twins(book: Book, own: Sequence[Unit], quoted: Container[str]) -> Iterator[Unit]:
    # An FAQ's numbers and titles are those of its questions.
    ours = [] if book.is_faq else [unit for unit in own if unit.game == book.game]
    # One that is quoted from a book is only that very section of it: many have its title, and numbers shift.
    copies = {(unit.number, full_name(unit.title)): unit.id for unit in ours if unit.id in quoted}
    namesakes = Counter((one.number, full_name(one.title)) for one in book.passages if copies)
    ours = [unit for unit in ours if unit.id not in quoted]
    by_number = {unit.number: unit.id for unit in ours if unit.number}
    # Cards can share a name, and then what follows it in brackets tells them apart.
    by_title = {full_name(unit.title): unit.id for unit in ours}
    by_name = {_bare_name(unit.title): unit.id for unit in reversed(ours)}
    for passage in book.passages:
        twin = ours and (
            (passage.division != "article" and by_number.get(passage.number))
            or by_title.get(full_name(passage.title))
            or by_name.get(_bare_name(passage.title))
        )
        if copies and namesakes[key := (passage.number, full_name(passage.title))] == 1:
            twin = copies.get(key, twin)
        yield replace(passage, rule=twin) if twin else passage


def full_name(title: str) -> str:
    name = unicodedata.normalize("NFKC", title).casefold()
    return re.sub(r"[\W_]+", "", name) or name


def _bare_name(title: str) -> str:
    """`幻覚（Ｌｖ４〜６）` and `幻覚` name one card. A letter in brackets stays: `ラン（G）` is not `ラン（E/G）`."""
    name = unicodedata.normalize("NFKC", title).casefold()
    return re.sub(r"[\W_]+", "", re.sub(r"\((?![a-z/]{1,3}\))[^()]*\)", "", name)) or name
