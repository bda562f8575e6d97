"""A game's imported books in its export: whole if they may be shared, and else only the headings that it cites."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import tomli_w

from judge.club_games.files import Files
from judge.club_games.reading import DEEPEST_ID, ClubGame
from judge.desk.content_export import with_entry, with_message
from judge.games.data_game import read_table
from judge.library import markup
from judge.library.book_pictures import SCHEME
from judge.library.snapshot import Library
from judge.library.units import Book, Citation, Unit
from judge.library.voice import Voice

PICTURE = re.compile(rf"!\[(?P<words>(?:\\.|[^\\\]])*)\]\({SCHEME}[^()\s]*\)")
LONGEST_TITLE = 150
UNTITLED = "§"


def with_books(game: ClubGame, files: Files, library: Library, *, with_text: bool) -> Files:
    """In place of each id of an imported passage, the files get that of a passage of their own."""
    if not library.books_of(game.slug):
        return files
    return _Quoting(game, files, library, with_text).finish()


class _Quoting:
    def __init__(self, game: ClubGame, files: Files, library: Library, with_text: bool) -> None:
        self._game, self._library, self._with_text = game, library, with_text
        self._slug, self._source = game.slug, game.game.source_language
        self._files = dict(files)
        self._texts = {
            path: data.decode("utf-8-sig") for path, data in files.items() if path.endswith((".md", ".toml"))
        }
        self._book_id = re.compile(rf"(?<![\w/-]){self._slug}/book-\d+/\d+")
        # The first edition gives a paired passage its id.
        self._books = sorted(library.books_of(game.slug), key=lambda book: book.tie is not None)
        self._documents = dict(zip((book.id for book in self._books), self._free_names(), strict=False))
        self._ids = self._new_ids()

    def _free_names(self) -> Iterator[str]:
        """A game that came with quoted books may have been given more."""
        taken = {*self._game.game.documents, *(unit.id.split("/")[1] for unit in self._game.entries)}
        for book in self._books:
            name = f"text-{book.id.rpartition('-')[2]}"
            while name in taken:
                name += "b"
            yield name

    def _first_edition(self, unit_id: str) -> str:
        unit_id = self._library.absorbing(unit_id)
        units = filter(None, [self._library.source(unit_id), *self._library.editions(unit_id, self._source)])
        return next((unit.id for unit in units if not self._library.books[unit.book].tie), unit_id)

    def _wanted(self) -> set[str]:
        if self._with_text:
            return {self._first_edition(passage.id) for book in self._books for passage in book.passages}
        cited = {self._first_edition(found) for text in self._texts.values() for found in self._book_id.findall(text)}
        units = list(filter(None, map(self._library.source, cited)))
        if not (units or self._game.entries):
            units = [self._books[0].passages[0]]
        above = (one for unit in units for one in self._library.above(unit, unit.lang) if unit.kind == "passage")
        return {self._first_edition(unit.id) for unit in (*units, *above)}

    def _new_ids(self) -> dict[str, str]:
        """A passage of a game is within the one whose id its own starts with."""
        wanted, ids = self._wanted(), dict[str, str]()
        for book in self._books:
            top = f"{self._slug}/{self._documents[book.id]}"
            for unit in (self._library.require_source(one.id) for one in book.passages if one.id in wanted):
                parent = self._library.source(unit.parent)
                is_nested = parent and parent.kind == unit.kind == "passage" and parent.id in ids
                within = "/".join(ids[unit.parent].split("/")[:DEEPEST_ID]) if is_nested else top
                ids[unit.id] = f"{within}/{unit.id.rpartition('/')[2]}"
        return ids

    def _renamed(self, text: str) -> str:
        return self._book_id.sub(lambda found: self._ids.get(self._first_edition(found[0]), found[0]), text)

    def _without_dead_links(self, text: str) -> str:
        return markup.LINK.sub(lambda link: link["label"] if self._book_id.fullmatch(link["target"]) else link[0], text)

    def finish(self) -> Files:
        for path, text in self._texts.items():
            if self._book_id.search(text):
                self._files[path] = self._without_dead_links(self._renamed(text)).encode()
        entries: dict[str, list[str]] = defaultdict(list)
        used: dict[str, Book] = {}
        for passage_id in self._ids:
            unit = self._library.require_source(passage_id)
            used[self._documents[unit.book]] = self._library.books[unit.book]
            for version in self._versions(unit):
                name = "faq.md" if version.kind == "faq" else "rules.md"
                path = f"{version.lang}/{self._slug}/{self._documents[unit.book]}/{name}"
                entries[path] += [*with_entry([], version, is_source=True), ""]
        self._files |= {path: "\n".join(lines).encode() for path, lines in entries.items()}
        self._declare(used)
        return self._files

    def _versions(self, unit: Unit) -> Iterator[Unit]:
        """In the game's source language, where it is only a heading if the books lack it, and then in the others."""
        library = self._library
        printed = [unit, *library.editions(unit.id, "")]
        translated = (library.exact(one.id, lang) for one in printed for lang in library.languages)
        found = {one.lang: one for one in translated if one and not library.is_stale(one)}
        found |= {one.lang: one for one in printed}
        # Without its own text, the source's would be shown as the rule's translation.
        found = {lang: one for lang, one in found.items() if one.text or not unit.text or one is unit}
        is_entry = self._with_text and unit.kind == "faq"
        source = replace(
            self._quoted(found.pop(self._source, replace(unit, lang=self._source, text="")), unit),
            kind="faq" if is_entry else "passage",
            rule=self._renamed(unit.rule) if is_entry else "",
            basis="rulebook",
            authority=(Citation(self._documents[unit.book], self._place(unit, is_paired=len(printed) > 1)),),
        )
        yield source
        for version in found.values():
            yield replace(self._quoted(version, unit), kind=source.kind, made_from=source.fingerprint)

    def _quoted(self, version: Unit, unit: Unit) -> Unit:
        word = Voice(self._library, version.lang, ("en",)).say("original.picture")
        text = PICTURE.sub(lambda picture: rf"\[{picture['words'] or word}\]", version.text)
        title = " ".join(version.title.replace("{#", "{ #").split())
        # An FAQ's question is its text, and so are the first words of a passage with no heading.
        is_text = self._library.books[unit.book].is_faq or markup.is_opening_of(version.title, version.text)
        is_text = is_text or (not version.text and markup.is_opening_of(unit.title, unit.text))
        return Unit(
            self._ids[unit.id],
            "passage",
            self._slug,
            version.lang,
            self._without_dead_links(self._renamed(text)).strip("\n").rstrip() if self._with_text else "",
            (title[:LONGEST_TITLE].strip() if self._with_text or not is_text else "") or UNTITLED,
            number=version.number,
            aliases=version.aliases,
        )

    def _place(self, unit: Unit, *, is_paired: bool) -> str:
        """Editions do not share their pages."""
        page = self._library.books[unit.book].facsimile.page(unit.page)
        return f"p. {page.label}".replace(";", ",") if page and page.label and not is_paired else ""

    def _declare(self, books: dict[str, Book]) -> None:
        path = f"{self._source}/{self._slug}/game.toml"
        settings = read_table(self._texts[path])
        documents = settings.get("documents", {}) | {name: {"quoted": True} for name in books}
        self._files[path] = tomli_w.dumps({**settings, "documents": documents}).encode()
        for name, book in books.items():
            editions = (one for one in self._books if one.tie and not one.is_faq and one.tie.other == book.id)
            titles = {self._source: book.title} | {one.lang: one.title for one in (book, *editions)}
            units = {
                lang: Unit(f"{self._slug}:document.{name}", "message", self._slug, lang, title.replace("$", "$$"))
                for lang, title in titles.items()
            }
            for lang, unit in units.items():
                stamped = unit if lang == self._source else replace(unit, made_from=units[self._source].fingerprint)
                lines = with_message([], stamped)
                self._files[f"{lang}/{self._slug}/{name}/messages.po"] = "\n".join([*lines, ""]).encode()
