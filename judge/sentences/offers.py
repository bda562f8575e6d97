"""Which questions to offer for a sentence, each with the facts that it states. Never a verdict."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from judge.checker import AnyFact, Question
from judge.games.catalogue import Catalogue
from judge.library.snapshot import Library
from judge.search.engine import Hit, Results
from judge.sentences.cues import TOPIC
from judge.sentences.language_cues import LanguageCues
from judge.sentences.likeness import terms_of
from judge.sentences.patterns import NO_NAMES
from judge.sentences.people import Company, mentions, stated_roles
from judge.sentences.phrasebook import Phrasebook
from judge.sentences.secret_names import names_one_of
from judge.sentences.sentence import Sentence
from judge.sentences.statements import Find, Statement, find_facts, stated_facts
from judge.sentences.tokens import width, words_of

MOST_OFFERS = 3
LONGLIST = 20
SHORTLIST = 6
HITS_HEARD = 10

WEIGHTS = {
    "likeness": 1.0,
    "search": 0.1,
    "topic": 0.3,
    "explained": 0.25,
    "facts": 0.15,
    "tonight": 0.05,
    "look-up": -0.45,
}
"""Each kind of evidence is from 0 to 1. These are rounded from a fit to the benchmark's tuning sentences."""
CONFIDENT = 0.42
WEAKEST = 0.25


@dataclass(frozen=True)
class Offer:
    question: Question
    facts: Mapping[str, Statement]
    about: Mapping[str, Statement]
    """At a table: whom it is about, by role."""
    mentions_secret: bool
    """Also where the secret was left empty, as a guess or a denial is."""
    evidence: Mapping[str, float]

    @property
    def score(self) -> float:
        return _score(self.evidence)


@dataclass(frozen=True)
class Offers:
    best: Sequence[Offer] = field(default_factory=list)
    confident: bool = False

    @property
    def mention_secret(self) -> bool:
        return any(offer.mentions_secret for offer in self.best)


class SentenceReader:
    """For one snapshot of the library."""

    def __init__(self, library: Library, games: Catalogue, earlier: "SentenceReader | None" = None) -> None:
        """Making a language ready takes a moment, so those of an `earlier` reader are kept if no edit touches them."""
        self.library, self.games = library, games
        self._questions = [one for one in games.questions.values() if one.moment and one.game in library.games]
        kept = earlier._languages if earlier and earlier.games is games else {}
        self._languages: dict[str, LanguageCues] = {
            lang: kept[lang]
            if lang in kept and kept[lang].is_current(library)
            else LanguageCues(library, lang, self._questions)
            for lang in library.languages
        }
        self._offered_on = defaultdict(list)
        self._named_secrets: dict[str, set[AnyFact]] = defaultdict(set)
        for question in self._questions:
            self._named_secrets[question.game].update(one for one in question.facts if one.secret and one.named_under)
            for passage in question.passages:
                self._offered_on[passage].append(question)

    def prepare(self, lang: str) -> None:
        """Spares the first sentence in this language its wait."""
        self._languages[lang].likeness.scores(())

    def offers(
        self, text: str, found: Results, lang: str, game: str = "", tonight: str = "", company: Company | None = None
    ) -> Offers:
        """`found` is the search for the same text. `lang` is the reader's, and `tonight` their latest game."""
        if found.is_outside:
            return Offers()
        language = self._language_of(text, lang)
        books, sentences = language.books, language.sentences(text, company.players.values() if company else ())
        likeness, searched = language.likeness.scores(terms_of(text, language.code)), self._searched(found.hits)
        questions = (question for question in self._questions if game in ("", question.game))
        evidence: dict[Question, dict[str, float]] = {
            one: {"likeness": likeness[one], "search": searched.get(one, 0.0), "tonight": one.game == tonight}
            for one in questions
        }
        # Each kind of evidence costs more than the one before, and is gathered for fewer questions.
        evidence = {question: evidence[question] for question in _likeliest(evidence, LONGLIST)}
        for question in evidence:
            sentence = sentences[question.game]
            evidence[question]["topic"] = _topic(books[question.game], question, sentence)
            evidence[question]["look-up"] = bool(sentence.marked["look-up"])
        offers = (
            self._offer(books[one.game], one, sentences[one.game], evidence[one], company)
            for one in _likeliest(evidence, SHORTLIST)
        )
        best = sorted((one for one in offers if one.score >= WEAKEST), key=lambda one: -one.score)[:MOST_OFFERS]
        return Offers(best, bool(best) and best[0].score >= CONFIDENT)

    def may_hold_secret(self, text: str, lang: str) -> bool:
        """By any question's cues, however poorly the question fits."""
        language = self._language_of(text, lang)
        books, sentences = language.books, language.sentences(text)
        finds = (find_facts(books[one.game], one, sentences[one.game]) for one in self._questions)
        return any(map(_has_secret, finds)) or self.names_secret(text, lang)

    def names_secret(self, text: str, lang: str, finds_a_rule: bool = False) -> bool:
        """Such as a character, in words that no cue fits."""
        language = self._language_of(text, lang)
        return any(
            names_one_of(language.books[game], self._named_secrets[game], sentence, finds_a_rule)
            for game, sentence in language.sentences(text).items()
        )

    def _language_of(self, text: str, readers: str) -> LanguageCues:
        """The one that knows most of its words, which need not be the page's."""
        words = {word for word in words_of(text) if word.isalpha()}
        return max(self._languages.values(), key=lambda one: (len(words & one.vocabulary), one.code == readers))

    def _searched(self, hits: Sequence[Hit]) -> dict[Question, float]:
        """By the best rule that offers each question."""
        scores: dict[Question, float] = {}
        for hit in hits[:HITS_HEARD]:
            for question in self._offered_on.get(hit.unit.rule_id, ()):
                scores.setdefault(question, hit.score / (hits[0].score or 1) * hit.coverage)
        return scores

    def _offer(
        self,
        book: Phrasebook,
        question: Question,
        sentence: Sentence,
        evidence: dict[str, float],
        company: Company | None,
    ) -> Offer:
        finds, about = find_facts(book, question, sentence), {}
        if company:
            names = mentions(book, sentence, company)
            finds = [find for find in finds if names.isdisjoint(find.used)]
            roles = self.games.table(question.game).binding(question.name).about
            about = stated_roles(book, question, roles, sentence, company)
        facts = stated_facts(question, sentence, finds)
        explained = {place for statement in facts.values() for place in statement.places}
        share = width(sentence.texts[place] for place in explained) / max(width(sentence.texts), 1)
        evidence = evidence | {"explained": share, "facts": 1 - 0.5 ** len(facts)}
        return Offer(question, facts, about, _has_secret(finds), evidence)


def _score(evidence: Mapping[str, float]) -> float:
    return sum(WEIGHTS[kind] * strength for kind, strength in evidence.items())


def _likeliest(evidence: Mapping[Question, Mapping[str, float]], count: int) -> list[Question]:
    return sorted(evidence, key=lambda question: -_score(evidence[question]))[:count]


def _topic(book: Phrasebook, question: Question, sentence: Sentence) -> float:
    cues = book.cues(question).get(TOPIC, ())
    fitting = sum(any(pattern.matches(sentence, NO_NAMES) for pattern in cue.patterns) for cue in cues)
    return 1 - 0.5**fitting


def _has_secret(finds: list[Find]) -> bool:
    return any(find.fact.secret for find in finds)
