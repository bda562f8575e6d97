"""The facts that a sentence states. An empty fact is better than a wrong one, so every doubt empties it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from judge.checker import AnyFact, Question, Value
from judge.checker.facts import UNKNOWN
from judge.checker.rule_paths import is_possible
from judge.sentences.patterns import Names
from judge.sentences.phrasebook import Phrasebook, ReadyCue
from judge.sentences.sentence import Sentence
from judge.sentences.tokens import width


class Statement(NamedTuple):
    value: Value
    words: str
    """Those that it was read from, as they were typed."""
    places: frozenset[int]


class Find(NamedTuple):
    """A cue that fits, before anything around it has been considered."""

    fact: AnyFact
    value: Value | None
    used: tuple[int, ...]
    verbatim: tuple[int, ...] = ()


def stated_facts(question: Question, sentence: Sentence, finds: list[Find]) -> dict[str, Statement]:
    stated = agreed(sentence, finds)
    known = {name: statement.value for name, statement in stated.items()}
    if is_possible(question, known):
        return stated
    suspects = {name for name in known if is_possible(question, {one: known[one] for one in known if one != name})}
    return {name: statement for name, statement in stated.items() if suspects and name not in suspects}


def find_facts(book: Phrasebook, question: Question, sentence: Sentence) -> list[Find]:
    cues = book.cues(question)
    facts = (fact for fact in question.facts if fact.name in cues and not fact.is_reading)
    return [find for fact in facts for find in finds_of(fact, cues[fact.name], sentence, book.names(question, fact))]


def finds_of(fact: AnyFact, cues: Iterable[ReadyCue], sentence: Sentence, names: Names) -> Iterator[Find]:
    for cue, patterns in cues:
        for match in (match for pattern in patterns for match in pattern.matches(sentence, names)):
            value = fact.parse(cue.value) if match.value is None or cue.value == UNKNOWN else match.value
            # A shared cue may give a value that this question does not have.
            if match.value is not None or value is None or value in fact.values:
                yield Find(fact, value, match.used, match.verbatim)


def agreed(sentence: Sentence, finds: list[Find]) -> dict[str, Statement]:
    """For each fact, the one value on which all that was found agrees."""
    finds = [find for find in dict.fromkeys(finds) if find.value is None or find.fact.accepts(find.value)]
    # Of two cues on the same words, the longer knows better: "assault rifle" is not "rifle".
    finds = [find for find in finds if find.value is None or not any(_is_part_of(find, other) for other in finds)]
    by_fact: dict[str, list[Statement | None]] = {}
    for find in finds:
        if find.value is None:
            by_fact.setdefault(find.fact.name, []).append(None)
        elif _keeps_its_numbers(sentence, find, finds) and (statement := _in_context(sentence, find, find.value)):
            by_fact.setdefault(find.fact.name, []).append(statement)
    return {
        name: first
        for name, (first, *others) in by_fact.items()
        if first and all(other and other.value == first.value for other in others)
    }


def _is_part_of(find: Find, other: Find) -> bool:
    return other.fact is find.fact and {*find.used} < {*other.used}


def _keeps_its_numbers(sentence: Sentence, find: Find, finds: list[Find]) -> bool:
    """One number serves one fact: that of the cue which explains more words, and among those the closest."""

    def fit(one: Find) -> tuple[float, int]:
        return width(sentence.texts[place] for place in one.used), len(one.used) - (one.used[-1] - one.used[0])

    numbers = {place for place in find.used if sentence.tokens[place].number is not None}
    others = (other for other in finds if other.fact is not find.fact and other.value is not None)
    rivals = (other for other in others if not numbers.isdisjoint(other.used))
    return all(fit(find) > fit(rival) for rival in rivals)


def _in_context(sentence: Sentence, find: Find, value: Value) -> Statement | None:
    if sentence.is_doubted(find.used, find.verbatim):
        return None
    places, negations = set(find.used), sentence.negations(find.used)
    if negations:
        # Only a yes or no has an opposite.
        if len(negations) > 1 or negations[0] is None or not isinstance(value, bool):
            return None
        # A second one may cancel the cue's own, or only repeat it, as in "no tiene a nadie".
        if sentence.has_negation(find.used):
            return None
        value, places = not value, places.union(negations[0])
    return Statement(value, sentence.quote(places), frozenset(places))
