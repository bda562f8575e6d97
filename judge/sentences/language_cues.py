"""All that reading sentences needs in one language. Each part is made when it is first used."""

from collections.abc import Collection, Sequence
from functools import cached_property

from judge.checker import Question
from judge.library.snapshot import Library
from judge.sentences.cues import cues_in
from judge.sentences.likeness import Likeness
from judge.sentences.phrasebook import Phrasebook
from judge.sentences.sentence import Sentence
from judge.sentences.tokens import words_of


class LanguageCues:
    def __init__(self, library: Library, code: str, questions: Sequence[Question]) -> None:
        self.code, self._library, self._questions = code, library, questions

    def is_current(self, library: Library) -> bool:
        return _edits(library, self.code) == _edits(self._library, self.code)

    @cached_property
    def books(self) -> dict[str, Phrasebook]:
        games = {question.game for question in self._questions}
        return {game: Phrasebook(self._library, game, self.code) for game in games}

    @cached_property
    def likeness(self) -> Likeness:
        return Likeness({question: self.books[question.game] for question in self._questions})

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """Enough of its words to tell a sentence's language."""
        texts = [*self._library.languages[self.code].filler]
        for question in self._questions:
            book = self.books[question.game]
            texts += (book.text(question.message(key)) for key in ("title", "summary"))
            texts += (cue.example for cue in cues_in(book.text(question.message("cues"))))

        return frozenset(words_of(" ".join(texts)))

    def sentences(self, text: str, players: Collection[str] = ()) -> dict[str, Sentence]:
        """By game, since each has words of its own."""
        return {game: book.sentence(text, players) for game, book in self.books.items()}


def _edits(library: Library, lang: str) -> set[tuple[str, str]]:
    """Not by revision, whose numbers a restored backup repeats. An imported book has no cues."""
    edits = (revision.unit for (_, code), revision in library.edits.latest.items() if code == lang)
    return {(unit.id, unit.digest) for unit in edits if not unit.book and (unit.game or unit.is_cues)}
