"""One lookup for every unit, in the first of the reader's languages that has it, and else in the source language."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from copy import copy
from dataclasses import replace
from typing import Any

from judge.errors import NotFoundError, UserError
from judge.library.club_rulings import ClubRulings
from judge.library.content_folder import Content
from judge.library.imported import links_of, placed_passages
from judge.library.language_tags import related_languages, same_language
from judge.library.markup import is_opening_of
from judge.library.revisions import StoredEdits
from judge.library.units import CLUB_RULING, INTERFACE_LANGUAGE, Addition, Book, Game, Kind, Unit

SHARED_FIELDS = (
    "kind",
    "number",
    "basis",
    "authority",
    "rule",
    "book",
    "page",
    "club",
    "parent",
    "titles_above",
    "division",
    "is_signpost",
)
MOST_VIEWS = 64


class Library:
    """A snapshot. It never changes, so threads share it and caches can be keyed by it."""

    def __init__(self, content: Content, books: Iterable[Book] = ()) -> None:
        self.edits = StoredEdits()
        self.club = ClubRulings()
        self.languages = content.languages
        self.games = dict(content.games)
        self.books = {book.id: book for book in books}
        self.removed = content.removed
        entries = [unit for unit in content.units.values() if unit.kind != "message"]
        self.added_entries = {
            game.id: [unit for unit in entries if unit.game == game.id] for game in self.games.values() if game.added
        }
        self.shipped_entries = [unit for unit in entries if unit.game not in self.added_entries]
        self._shipped = content.units
        self._imported: dict[str, Unit] = {}
        self._sources: dict[str, Unit] = {}
        self._translations: dict[str, dict[str, Unit]] = {}
        self._attached: dict[str, list[str]] = defaultdict(list)
        self._editions: dict[str, list[str]] = {}
        self._fallbacks: tuple[str, ...] = ()
        self._views: dict[object, Library] = {}

        for unit in content.units.values():
            if unit.lang == self.source_language(unit.game):
                self._add_source(unit)
        self._add_books()
        self._add_translations(content.units.values())

    def with_edits(self, edits: StoredEdits) -> "Library":
        """Laid over this one, which has none. The other texts stay the same objects, so their caches outlive a save."""
        library = copy(self)
        library.edits = edits
        at_desk = {language.code: language for language in edits.languages}
        # No game can bring out a language that editors have hidden.
        others = {code: one for code, one in self.languages.items() if not (one.came_with_a_game and code in at_desk)}
        library.languages = at_desk | others
        library._sources, library._translations = dict(self._sources), dict(self._translations)
        library._attached = defaultdict(list, {rule: list(ids) for rule, ids in self._attached.items()})
        edited = [revision.unit for revision in edits.latest.values() if not revision.follows_original]
        for unit in edited:
            original = self._sources.get(unit.id)
            if original and original.lang == unit.lang:
                library._sources[unit.id] = _sharing(unit, original)
            elif not original and self._was_added(unit):
                library._add_source(self._following_books(unit))
        library.club = ClubRulings(
            library._sources[one.id] for one in edited if one.club and one.id in library._sources
        )
        # A removed language's revisions wait for it to be added again.
        library._add_translations(unit for unit in edited if unit.lang in library.languages)
        return library

    def _following_books(self, unit: Unit) -> Unit:
        """What hangs under a passage follows it when it is joined to another or paired, for as long as that lasts."""
        rule, decision = self.rule_behind(unit.rule), unit.club
        if decision:
            passages = tuple(dict.fromkeys(map(self.rule_behind, decision.passages)))
            subject = self.absorbing(unit.subject_id)
            decision = replace(decision, passages=passages, entry=subject if subject != rule else "")
        return unit if (decision, rule) == (unit.club, unit.rule) else replace(unit, rule=rule, club=decision)

    def _was_added(self, unit: Unit) -> bool:
        """Whether a text without an original is a source. A club ruling's may be in any language."""
        if unit.kind == CLUB_RULING:
            return unit.club is not None and unit.game in self.games
        return not unit.book and unit.game not in self.removed and unit.lang == self.source_language(unit.game)

    def for_readers(self, *, published_only: bool = False) -> "Library":
        """Without the languages that editors have hidden, and perhaps the books that they have not published."""
        books = {book.id for book in self.books.values() if book.published or not published_only}
        return self.limited_to(books, [code for code, language in self.languages.items() if not language.hidden])

    def limited_to(self, books: Container[str], languages: Container[str]) -> "Library":
        """As if the other books had never been imported, nor the other languages added."""
        lacking = (
            frozenset(book for book in self.books if book not in books),
            frozenset(code for code in self.languages if code not in languages),
        )
        return self._view(lacking, lambda view: view._drop(*lacking)) if any(lacking) else self

    def falling_back_to(self, languages: tuple[str, ...]) -> "Library":
        """A text that lacks the language asked for comes in the first of these that has it."""
        if languages == self._fallbacks:
            return self
        return self._view(languages, lambda view: setattr(view, "_fallbacks", languages))

    def _view(self, key: object, change: Callable[["Library"], None]) -> "Library":
        """The same object each time, as caches are keyed by it."""
        if view := self._views.get(key):
            return view
        if len(self._views) >= MOST_VIEWS:
            self._views.clear()
        view = copy(self)
        change(view)
        return self._views.setdefault(key, view)

    def __getstate__(self) -> dict[str, Any]:
        """A copy has views of its own."""
        return vars(self) | {"_views": {}}

    def _drop(self, books: frozenset[str], languages: frozenset[str]) -> None:
        self.languages = {code: language for code, language in self.languages.items() if code not in languages}
        self.books = {book.id: book for book in self.books.values() if book.id not in books}
        with_books = {book.game for book in self.books.values()}
        self.games = {game.id: game for game in self.games.values() if game.place or game.id in with_books}
        self._imported = {unit.id: unit for unit in self._imported.values() if unit.book not in books}
        self._sources = {unit.id: unit for unit in self._sources.values() if unit.book not in books}
        self.club = ClubRulings(unit for unit in self.club.all if unit.book not in books)
        self._attached = {rule: [one for one in ids if one in self._sources] for rule, ids in self._attached.items()}
        self._translations = {
            unit_id: {lang: unit for lang, unit in translations.items() if lang not in languages}
            for unit_id, translations in self._translations.items()
            if unit_id in self._sources
        }
        latest = {key: revision for key, revision in self.edits.latest.items() if self.exact(*key)}
        added = tuple(language for language in self.edits.languages if language.code not in languages)
        self.edits = replace(self.edits, latest=latest, languages=added)

    def _add_source(self, unit: Unit) -> None:
        self._sources[unit.id] = unit
        if unit.rule:
            self._attached[unit.rule].append(unit.id)

    def _add_translations(self, units: Iterable[Unit]) -> None:
        for unit in units:
            source = self._sources.get(unit.id)
            if source and source.lang != unit.lang:
                shared, written = _sharing(unit, source), self._shipped.get((unit.id, unit.lang))
                # In a club's game, an edition in another language may number its sections otherwise.
                shared = replace(shared, number=written.number) if written and written.number else shared
                self._translations[unit.id] = self._translations.get(unit.id, {}) | {unit.lang: shared}

    def _add_books(self) -> None:
        for book in self.books.values():
            self.games.setdefault(book.game, Game(book.game, book.lang))
        with_books = {book.game for book in self.books.values()}
        own = [unit for unit in self._shipped.values() if unit.game in with_books and unit.kind == "passage"]
        quoted = {unit.id for unit in own if (added := self.addition(unit.game)) and added.quotes(unit)}
        self._imported = placed_passages(self.books, own, quoted)
        for passage in self._imported.values():
            self._add_source(passage)
        for passage_id, first in links_of(self.books, "edition"):
            if passage_id in self._imported and first in self._imported:
                self._editions[passage_id] = self._editions.setdefault(first, [first])
                self._editions[first].append(passage_id)

    def source_language(self, game: str) -> str | None:
        if not game:
            return INTERFACE_LANGUAGE
        found = self.removed.get(game) or self.games.get(game)
        return found.source_language if found else None

    def addition(self, game: str) -> Addition | None:
        """Of a game that a club added, even if it has been removed since."""
        found = self.removed.get(game) or self.games.get(game)
        return found.added if found else None

    def books_of(self, game: str) -> list[Book]:
        return [book for book in self.books.values() if book.game == game]

    def language(self, tag: str) -> str | None:
        """The closest that we have to a reader's tag, such as `es-MX` or `ja_JP.UTF-8`."""
        return next(iter(related_languages(tag, self.languages)), None)

    def preferred(self, tags: Iterable[str]) -> tuple[str, ...]:
        """The languages that we have for a reader with these tags, the best first."""
        return tuple(dict.fromkeys(code for tag in tags for code in related_languages(tag, self.languages)))

    def require_language(self, tag: str) -> str:
        """That very language, to work on. What is meant for `pt-BR` must never be written over `pt`."""
        if code := same_language(tag, self.languages):
            return code
        raise UserError("error.language", language=tag, languages=", ".join(self.languages))

    def require_readable(self, tag: str) -> str:
        return self.language(tag) or self.require_language(tag)

    def require_game(self, game: str) -> Game:
        if game not in self.games:
            raise NotFoundError("error.game", game=game, games=", ".join(self.games))
        return self.games[game]

    def source(self, unit_id: str) -> Unit | None:
        return self._sources.get(unit_id)

    def require_source(self, unit_id: str) -> Unit:
        if source := self.source(unit_id):
            return source
        raise NotFoundError("error.passage", id=unit_id)

    def picture(self, picture_id: str) -> str | None:
        """The address of `GAME/pictures/NAME`."""
        game, _, name = picture_id.partition("/pictures/")
        return self.games[game].pictures.get(name) if game in self.games else None

    def original(self, unit_id: str, lang: str) -> Unit | None:
        """As shipped or imported, without edits."""
        imported = self._imported.get(unit_id)
        return imported if imported and imported.lang == lang else self._shipped.get((unit_id, lang))

    def exact(self, unit_id: str, lang: str) -> Unit | None:
        """Without falling back to another language."""
        unit = self.first(unit_id, (lang,))
        return unit if unit and unit.lang == lang else None

    def is_translated(self, unit_id: str) -> bool:
        return bool(self._translations.get(unit_id))

    def sources(self) -> Iterable[Unit]:
        if not self.removed:
            return self._sources.values()
        return [unit for unit in self._sources.values() if unit.kind != "message" or unit.game not in self.removed]

    def get(self, unit_id: str, lang: str) -> Unit | None:
        """A club's game may have a text in one of its other languages only, under a bare heading in the source."""
        unit = self.first(unit_id, (lang, *self._fallbacks))
        if unit and not unit.text and unit.game in self.added_entries and not unit.book:
            return next((version for version in self._versions(unit_id) if version.text), unit)
        return unit

    def first(self, unit_id: str, languages: Iterable[str]) -> Unit | None:
        """In the first of the languages that has it, else in its source's."""
        source = self._sources.get(unit_id)
        if source and (translations := self._translations.get(unit_id)):
            for lang in languages:
                if lang == source.lang or lang in translations:
                    return translations.get(lang, source)
        return source

    def entry(self, unit_id: str, lang: str) -> Unit:
        unit = self.get(unit_id, lang)
        if unit is None or unit.kind == "message":
            raise NotFoundError("error.passage", id=unit_id)
        return unit

    def is_stale(self, unit: Unit) -> bool:
        source = self._sources[unit.id]
        return unit.lang != source.lang and unit.made_from not in (source.fingerprint, *source.equivalents)

    def is_edited_here(self, unit_id: str) -> bool:
        """Whether a shipped text's source was changed so that it may no longer say what its documents do."""
        source = self._sources.get(unit_id)
        if source is None or not (source.revision and source.states_a_rule):
            return False
        shipped = self._shipped.get((unit_id, source.lang))
        return shipped is not None and shipped.fingerprint not in (source.fingerprint, *source.equivalents)

    def entries(self) -> Iterator[Unit]:
        """Every passage, FAQ entry, term and club ruling, in every language that has it."""
        for source in self._sources.values():
            if source.kind != "message":
                yield source
                yield from self._translations.get(source.id, {}).values()

    def of_game(self, game: str, kind: Kind, lang: str) -> list[Unit]:
        """Our own entries of one kind, in reading order."""
        sources = (unit for unit in self._sources.values() if unit.game == game and unit.kind == kind and not unit.book)
        return [self.entry(unit.id, lang) for unit in sources]

    def siblings(self, unit: Unit, lang: str) -> list[Unit]:
        """All passages of the book that this one is in, ours or the user's."""
        if unit.book:
            return [self.entry(passage.id, lang) for passage in self.books[unit.book].passages]
        return self.of_game(unit.game, "passage", lang)

    def attached(self, rule: str, kind: Kind, lang: str) -> list[Unit]:
        """A rule's FAQ entries, the terms that it defines, or (as `passage`) its twins in the user's books."""
        units = (self.entry(unit_id, lang) for unit_id in self._attached.get(rule, ()))
        return [unit for unit in units if unit.kind == kind]

    def absorbing(self, unit_id: str) -> str:
        """A link to a passage that an editor has joined to another leads to that one."""
        book = self.books.get(unit_id.rpartition("/")[0])
        return book.joined.get(unit_id, unit_id) if book else unit_id

    def rule_behind(self, unit_id: str) -> str:
        """The id under which a cited passage now goes, once it was joined to another or tied to another book's."""
        unit = self._imported.get(self.absorbing(unit_id))
        if unit is None:
            return unit_id
        return unit.rule_id if self.books[unit.book].tie else unit.id

    def editions(self, unit_id: str, lang: str) -> list[Unit]:
        """The same passage in the books that are paired with its own."""
        others = (self.get(other, lang) for other in self._editions.get(unit_id, ()) if other != unit_id)
        return list(filter(None, others))

    def in_edition(self, unit_id: str, lang: str) -> Unit | None:
        """From whichever of the paired books suits the reader."""
        units = list(filter(None, [self.get(unit_id, lang), *self.editions(unit_id, lang)]))
        suiting = (unit for code in (lang, *self._fallbacks) for unit in units if unit.lang == code)
        return next(suiting, units[0] if units else None)

    def cited(self, unit_id: str, lang: str) -> Unit | None:
        """What a citation should open. A game that came with only its headings has the text in a book."""
        unit = self.in_edition(self.absorbing(unit_id), lang)
        twins = self.attached(unit.id, "passage", lang) if unit and not (unit.text or unit.book) else []
        numbers = {version.number for version in self._versions(unit.id)} if unit and twins else {}
        sure = (twin for twin in twins if twin.text and twin.number in numbers)
        return min(sure, key=lambda twin: twin.lang != lang, default=unit)

    def _versions(self, unit_id: str) -> list[Unit]:
        return [self._sources[unit_id], *self._translations.get(unit_id, {}).values()]

    def above(self, unit: Unit, lang: str) -> list[Unit]:
        """The sections of its book that an imported passage is within, the outermost first."""
        parent = self.get(unit.parent, lang)
        return [*self.above(parent, lang), parent] if parent else []

    def placed(self, unit: Unit) -> Unit:
        """An edit or a translation, with the titles above it as they now are in its language."""
        titles = (one.title for one in self.above(unit, unit.lang) if not is_opening_of(one.title, one.text))
        return replace(unit, titles_above=tuple(titles)) if unit.parent else unit

    def parent_id(self, unit_id: str) -> str | None:
        if unit_id in self._imported:
            return self._imported[unit_id].parent or None
        while "/" in unit_id:
            unit_id = unit_id.rpartition("/")[0]
            if unit_id in self._sources:
                return unit_id
        return None


def _sharing(unit: Unit, model: Unit) -> Unit:
    """The unit with the fields that are the same in every language and every revision."""
    if unit.kind == "message" and not unit.revision:
        return unit
    return replace(unit, **{name: getattr(model, name) for name in SHARED_FIELDS})
