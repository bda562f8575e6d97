"""One book's passages and corrections in the database."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import astuple

from sqlite_utils import Database

from judge.importing import outline, references
from judge.importing.corrections import Correction, Corrections, Place
from judge.importing.splitting import Section
from judge.library.markup import is_opening_of
from judge.library.units import Unit

COLUMNS = "number, title, text, page, depth, division"


def last_id(db: Database, owner: str) -> int:
    """The highest number that was ever given to a book of this game, or to a passage of this book."""
    return int(db.execute("select coalesce(max(last), 0) from last_ids where owner = ?", [owner]).fetchone()[0])


def use_ids(db: Database, owner: str, count: int) -> None:
    query = "insert into last_ids values (?, ?) on conflict (owner) do update set last = last + excluded.last"
    db.execute(query, [owner, count])


def read(db: Database, book_id: str) -> dict[str, Section]:
    query = f"select id, {COLUMNS} from book_passages where book = ? order by position"
    return {passage_id: Section(*fields) for passage_id, *fields in db.execute(query, [book_id])}


def write(db: Database, book_id: str, passages: Mapping[str, Section]) -> None:
    db.execute("delete from book_passages where book = ?", [book_id])
    db.conn.executemany(
        f"insert into book_passages (id, book, position, {COLUMNS}) values (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (passage_id, book_id, position, *_fields(section))
            for position, (passage_id, section) in enumerate(passages.items(), 1)
        ),
    )


def read_corrections(db: Database, book_id: str) -> Corrections:
    row = db.execute("select corrections from book_corrections where book = ?", [book_id]).fetchone()
    return {Place(*place): Correction(*fields) for place, fields in json.loads(row[0])} if row else {}


def as_read(db: Database, book_id: str) -> list[Section]:
    """Without the corrections."""
    row = db.execute("select as_read from book_corrections where book = ?", [book_id]).fetchone()
    return [Section(*fields) for fields in json.loads(row[0])] if row else list(read(db, book_id).values())


def write_corrections(db: Database, book_id: str, sections: Sequence[Section], corrections: Corrections) -> None:
    db.execute("delete from book_corrections where book = ?", [book_id])
    if corrections:
        listed = [(place, astuple(correction)) for place, correction in corrections.items()]
        documents = (json.dumps(rows, ensure_ascii=False) for rows in (listed, list(map(_fields, sections))))
        db.execute("insert into book_corrections values (?, ?, ?)", [book_id, *documents])


def joined_ids(db: Database, book_id: str, ids: Sequence[str]) -> dict[str, str]:
    """For each passage that was joined to another, that one."""
    found, gained = {}, 0
    for place, correction in sorted(read_corrections(db, book_id).items()):
        gained += bool(place.offset) - bool(correction.joined_id)
        if correction.joined_id:
            found[correction.joined_id] = ids[place.section + gained]
    return found


def units(
    db: Database, book_id: str, game: str, lang: str, rules: references.Targets | None = None
) -> tuple[Unit, ...]:
    """The references of an FAQ lead to its `rules`, and those of any other book to its own sections."""
    stored = read(db, book_id)
    ids, sections = list(stored), list(stored.values())
    targets = references.targets(stored) if rules is None else rules
    parents = list(outline.parents(sections))
    with_children = set(parents)
    titles_within: dict[int | None, tuple[str, ...]] = {None: ()}
    passages = []
    for position, (section, parent) in enumerate(zip(sections, parents, strict=True)):
        if position in with_children:
            own = () if is_opening_of(section.title, section.text) else (section.title,)
            titles_within[position] = (*titles_within[parent], *own)
        passages.append(
            Unit(
                ids[position],
                "passage",
                game,
                lang,
                text=references.link(section.text, ids[position], targets),
                title=section.title,
                number=section.number,
                book=book_id,
                page=section.page,
                parent="" if parent is None else ids[parent],
                titles_above=titles_within[parent],
                division=section.division,
                is_signpost=outline.is_signpost(section, position in with_children),
            )
        )
    return tuple(passages)


def _fields(section: Section) -> tuple[object, ...]:
    return section.number, section.title, section.text, section.page, section.depth, section.division
