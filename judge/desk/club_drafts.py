"""From what someone typed to a club ruling that is fit to publish."""

import unicodedata
from dataclasses import dataclass, field
from operator import attrgetter

from judge.checker.facts import require_value
from judge.desk.fields import UNPRINTABLE, tidy
from judge.errors import NotFoundError, UserError
from judge.games.catalogue import Catalogue
from judge.library.snapshot import Library
from judge.library.units import NATURES, READING, Reading, Unit
from judge.library.voice import Voice
from judge.tables.setup import clean_text
from judge.wording.caveats import Doubtful
from judge.wording.questions import QuestionWording

LONGEST_RULING = 2000
LONGEST_SIGNATURE = 60
MOST_LISTED = 500
"""A longer book's passages are reached from their own pages."""
ON_QUESTION = "question:"
"""Before an id, it means the question, since a passage may have the same."""


@dataclass(frozen=True)
class Draft:
    game: str
    nature: str
    lang: str
    text: str
    rule: str
    passages: tuple[str, ...] = ()
    question: str = ""
    entry: str = ""
    book: str = ""
    reading: Reading | None = None
    translations: dict[str, str] = field(default_factory=dict)

    def repeats(self, ruling: Unit) -> bool:
        decision = ruling.decision
        if self.reading:
            return self.reading == decision.reading
        published = decision.passages, decision.question, decision.entry, decision.nature, ruling.lang, ruling.text
        return published == (self.passages, self.question, self.entry, self.nature, self.lang, self.text)

    def replaces(self, ruling: Unit) -> bool:
        earlier = ruling.decision.reading
        return bool(self.reading and earlier and earlier.fact == self.reading.fact)


def ruling_text(typed: str) -> str:
    text = tidy(typed).replace("\t", " ").strip()
    if all(unicodedata.category(char)[0] in "CZ" for char in text):
        raise UserError("error.ruling-empty")
    if len(text) > LONGEST_RULING:
        raise UserError("error.ruling-long", most=LONGEST_RULING, length=len(text))
    if UNPRINTABLE.search(text.replace("\n", "")):
        raise UserError("error.text", field="text", most=LONGEST_RULING)
    return text


def signature(name: str) -> str:
    return clean_text(name, "by", LONGEST_SIGNATURE)


def require_nature(nature: str) -> str:
    require_value("kind", nature, NATURES)
    return nature


def draft_ruling(library: Library, games: Catalogue, subject: str, nature: str, lang: str, text: str) -> Draft:
    """`subject` is a passage, an FAQ entry or a term, or else a question."""
    nature, lang, entry = require_nature(nature), library.require_language(lang), library.source(subject)
    if entry and entry.kind in ("passage", "faq", "term"):
        rule, under_rule = entry.rule_id, entry.id if entry.rule else ""
        return Draft(entry.game, nature, lang, ruling_text(text), rule, (rule,), entry=under_rule, book=entry.book)
    if not (subject.startswith(ON_QUESTION) or subject in games.questions):
        raise NotFoundError("error.passage", id=subject)
    question = games.question(subject.removeprefix(ON_QUESTION))
    game = library.require_game(question.game).id
    return Draft(game, nature, lang, ruling_text(text), next(iter(question.passages), ""), question=question.id)


def draft_reading(library: Library, games: Catalogue, game: str, name: str, typed: str) -> Draft:
    """Its text is the dispute and the side taken, in each language that has words for them."""
    source_language = library.require_game(game).source_language
    games.require_loaded(game)
    disputes = games.readings_of(game)
    if name not in disputes:
        raise NotFoundError("error.reading", fact=name, facts=", ".join(disputes) or "-")
    question, fact = disputes[name][0]
    value = fact.parse(typed)
    require_value(name, typed if value is None else value, fact.values)
    assert value is not None
    texts = {}
    for lang in library.languages:
        words = QuestionWording(Voice(library, lang), question)
        parts = words.prompt(fact), words.value(fact, value)
        if lang == source_language or not any(isinstance(part, Doubtful) for part in parts):
            texts[lang] = "\n→ ".join(parts)
    passages = tuple(dict.fromkeys(cite for _, each in disputes[name] for cite in each.cites))
    text, rule = texts.pop(source_language), next(iter(passages), "")
    return Draft(game, READING, source_language, text, rule, passages, reading=Reading(name, value), translations=texts)


def subjects_of(voice: Voice, games: Catalogue, game: str, chosen: str) -> dict[str, dict[str, str]]:
    """What a game's ruling can be on, in titled groups, as `draft_ruling` takes it."""
    library, say = voice.library, voice.say
    passages, cards = library.of_game(game, "passage", voice.lang), library.games[game].cards
    questions = {ON_QUESTION + each.id: QuestionWording(voice, each).title for each in games.questions_of(game)}
    listed = [
        (say("game.rules"), [unit for unit in passages if not cards.shown_on(unit.id)]),
        (say("game.cards"), sorted((unit for unit in passages if cards.shown_on(unit.id)), key=attrgetter("title"))),
    ]
    for book in library.books.values():
        if book.game == game and len(book.passages) <= MOST_LISTED:
            listed.append((book.title, [library.entry(passage.id, voice.lang) for passage in book.passages]))
    groups = {say("club.questions"): questions}
    for title, units in listed:
        groups.setdefault(title, {}).update({unit.id: unit.heading for unit in units})
    entry = library.get(chosen, voice.lang)
    if entry and entry.game == game and entry.title and not any(chosen in group for group in groups.values()):
        groups = {say(f"kind.{entry.kind}"): {chosen: entry.heading}} | groups
    return {title: group for title, group in groups.items() if group}


def added_lines(before: str, after: str) -> str:
    earlier = set(before.split("\n"))
    return "\n".join(line for line in after.split("\n") if line not in earlier).strip()
