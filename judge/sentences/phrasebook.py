"""One game's cues in one language, made ready to match."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from judge.checker import AnyFact, Question, Value
from judge.checker.effort import spend
from judge.library.snapshot import Library
from judge.library.terms import bare_title
from judge.library.units import Unit
from judge.search.analysis import stem
from judge.sentences.cues import SHARED, WORDS, Cue, cues_in, word_lists
from judge.sentences.patterns import Names, Pattern
from judge.sentences.sentence import MARKS, Sentence
from judge.sentences.tokens import Phrase, Phrases, in_digits, number_words, texts_of, tokenize, words_of

LIST_NAME = re.compile(r"\{([^{}]*)\}")
ARTICLES = "article"
SHORTEST_READING = 3
EFFORT_OF_A_WORD = 50


class ReadyCue(NamedTuple):
    cue: Cue
    patterns: list[Pattern]


class Phrasebook:
    """`draft` is a cue message to use in place of the library's, so that it can be tried before it is saved."""

    def __init__(self, library: Library, game: str, lang: str, draft: Unit | None = None) -> None:
        self.library, self.game, self.lang, self._draft = library, game, lang, draft
        self._lists = word_lists(f"{self.text(WORDS)}\n{self.text(f'{game}:{WORDS}')}")
        self._numbers = number_words(self._lists)
        self._articles = {words_of(word) for word in self._lists.get(ARTICLES, ())}
        self._plain, self._phrase = cache(self._in_digits), cache(self._stems)
        language = library.languages.get(lang)
        self._filler = {words_of(word) for word in language.filler} if language else set()
        self._marks = Phrases((self._plain(word), mark) for mark in MARKS for word in self._lists.get(mark, ()))
        self._words, self._ready = cache(self._item_words), cache(self._ready_cues)
        self.cues, self.names, self.page_names = cache(self._cues), cache(self._names), cache(self._page_names)

    def text(self, message: str) -> str:
        unit = self._draft if self._draft and self._draft.id == message else self.library.exact(message, self.lang)
        return unit.text if unit else ""

    def sentence(self, text: str, players: Iterable[str] = ()) -> Sentence:
        written = tokenize(text)
        articles = {token.start for token in written if (token.text,) in self._articles}
        tokens = in_digits(written, self._numbers)
        places = {place for place, token in enumerate(tokens) if token.start in articles}
        names, texts = self.people((name, name) for name in players).phrases, texts_of(tokens)
        name_ends = {end for start in range(len(texts)) for end, _ in names.at(texts, start)}
        return Sentence(text, self.lang, tokens, self._marks, places, name_ends)

    def _stems(self, text: str) -> Phrase:
        return tuple(stem(word, self.lang) for word in self._plain(text))

    def _in_digits(self, text: str) -> Phrase:
        return texts_of(in_digits(tokenize(text), self._numbers))

    def listed(self, name: str) -> list[str]:
        """The words of a list, or else the names of the glossary's term."""
        if name in self._lists:
            return self._lists[name]
        term = self.library.exact(f"{self.game}/term/{name}", self.lang)
        return list(filter(None, [bare_title(term), term.also, _long_reading(term), *term.aliases])) if term else []

    def _item_words(self, item: str) -> Phrases[Phrase]:
        choices = [(choice, LIST_NAME.fullmatch(choice.strip())) for choice in item.split("/")]
        words: list[str] = []
        for choice, name in choices:
            more = self.listed(name[1]) if name else [choice]
            spend(EFFORT_OF_A_WORD * len(more))
            words += more
        return Phrases((self._phrase(word), self._plain(word)) for word in words)

    def ready(self, cue: Cue) -> ReadyCue:
        return ReadyCue(cue, [Pattern.parse(pattern, self._words) for pattern in cue.patterns])

    def _ready_cues(self, message: str) -> list[ReadyCue]:
        return [self.ready(cue) for cue in cues_in(self.text(message))]

    def _cues(self, question: Question) -> dict[str, list[ReadyCue]]:
        """By what they are for: the question's own, and those that the game's questions share."""
        by_target = defaultdict(list)
        for ready in (*self._ready(question.message("cues")), *self._ready(f"{self.game}:{SHARED}")):
            by_target[ready.cue.target].append(ready)
        return dict(by_target)

    def _names(self, question: Question, fact: AnyFact) -> Names:
        named = (value for value in fact.values if isinstance(value, str))
        names = ((self._phrase(name), value) for value in named for name in self._names_of(question, fact, value))
        # An English name has odd stems in Spanish: that of "Queen" is "que".
        return Names(Phrases((name, value) for name, value in names if name not in self._filler))

    def _page_names(self, fact: AnyFact) -> Names:
        """All that its values' pages are called, even where that does not tell one from another."""
        pages = filter(None, (self.library.exact(f"{fact.named_under}/{value}", self.lang) for value in fact.values))
        names = (name for page in pages for name in (bare_title(page), page.also, _long_reading(page), *page.aliases))
        return self.people((name, fact.name) for name in names if name)

    def people(self, names: Iterable[tuple[str, Value]]) -> Names:
        """By their stems, Carlos would be Carla."""
        return Names(Phrases((self._in_digits(name), seat) for name, seat in names), is_verbatim=True)

    def _names_of(self, question: Question, fact: AnyFact, value: str) -> Iterator[str]:
        """A page's aliases are left out: they lead a search there, but "Locke" is not the name of Locke 1 alone."""
        page = self.library.exact(f"{fact.named_under}/{value}", self.lang)
        label = next(filter(None, map(self.text, question.fact_messages(fact, f"is.{value}"))), "")
        for name in (label, page.title, page.also, _long_reading(page)) if page else (label,):
            yield from (name[: bracket.start()] for bracket in re.finditer("[(（]|$", name))
        yield from self._lists.get(f"@{value}", ())
        yield from self.listed(value) if value not in self._lists else ()


def _long_reading(unit: Unit) -> str:
    """A shorter run of kana is part of too many other words."""
    return unit.reading if len(unit.reading) >= SHORTEST_READING else ""
