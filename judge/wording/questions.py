"""Questions and rulings as whole sentences."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from judge.checker import Example, Fact, Question, Step, Title, Value, Verdict
from judge.checker.deciding import Possibility, Ruling
from judge.checker.decision_tree import Branch
from judge.checker.facts import EXCEPTIONS, AnyFact, spell
from judge.checker.questions import Argument, OneOf
from judge.checker.rule_paths import distinct
from judge.checker.varying import Case, Variation
from judge.games.catalogue import Catalogue
from judge.library.card_figures import cards_of
from judge.library.voice import Voice
from judge.tabletop import PLAYER
from judge.wording import Json
from judge.wording.caveats import CarefulVoice, joined, made_of
from judge.wording.club_bearing import followed_in

MOST_CASES = 3
"""How many ways to one verdict are spelled out. More would be a second rulebook."""


class _Numbers(int):
    """Reads as "2, 3 or 4", and picks a plural form as its last number does."""

    text = ""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class FactWording(ABC):
    """Facts and their values in one language."""

    voice: Voice

    def __post_init__(self) -> None:
        object.__setattr__(self, "voice", CarefulVoice.of(self.voice))

    @abstractmethod
    def _messages(self, fact: AnyFact, key: str) -> Iterable[str]:
        """Where to look for one of a fact's messages, in order."""

    def _of_fact(self, fact: AnyFact, key: str) -> str:
        said = next(filter(None, map(self.voice.optional, self._messages(fact, key))), "")
        return said or (self.voice.optional(f"player.{key}") if fact is PLAYER else "")

    def title_of(self, passage: str) -> str:
        return CarefulVoice.of(self.voice).title(passage)

    def label(self, fact: AnyFact) -> str:
        return self._of_fact(fact, "label")

    def prompt(self, fact: AnyFact) -> str:
        return self._of_fact(fact, "question")

    def help(self, fact: AnyFact) -> str:
        return self._of_fact(fact, "help")

    def unknown(self, fact: AnyFact) -> str:
        return self._of_fact(fact, "unknown")

    def number_wanted(self, fact: AnyFact) -> str:
        """What may be typed for a fact that has a keypad."""
        if fact.or_more:
            return self.voice.say("keypad.or-more", first=fact.values[0])
        return self.voice.say("keypad.range", first=fact.values[0], last=fact.values[-1])

    def other_name(self, fact: AnyFact, value: Value) -> str:
        """A card's other name, since the one in this language may not be what the box says."""
        page = self.voice.library.get(f"{fact.named_under}/{value}", self.voice.lang)
        return page.also if page else ""

    def value(self, fact: AnyFact, value: Value | None) -> str:
        if value is None:
            return self.voice.say("answer.unknown")
        if fact.is_vague(value):
            return joined(" / ", (self.value(fact, usual) for usual in fact.usual))
        if isinstance(value, bool):
            return self.voice.say("answer.yes") if value else self.voice.say("answer.no")
        if named := self._of_fact(fact, f"is.{value}"):
            return named
        return self.title_of(f"{fact.named_under}/{value}") if fact.named_under else str(value)


@dataclass(frozen=True)
class QuestionWording(FactWording):
    """One question's messages in one language."""

    question: Question

    def _messages(self, fact: AnyFact, key: str) -> Iterable[str]:
        return self.question.fact_messages(fact, key)

    def _say(self, key: str, /, **arguments: object) -> str:
        return self.voice.say(self.question.message(key), **arguments)

    def screen(self, fact: AnyFact) -> str:
        is_plain = fact.screen == EXCEPTIONS
        return self.voice.say("answer.any-apply" if is_plain else f"{self.question.game}:screen.{fact.screen}")

    def line(self, fact: AnyFact, value: Value) -> str:
        """An exception as a statement that stands alone. For a "yes", the fact's label may be one already."""
        return self._of_fact(fact, f"if.{spell(value)}") or self.label(fact)

    def picture(self, fact: AnyFact, value: Value) -> str | None:
        return self.voice.library.picture(f"{self.question.game}/pictures/{fact.pictures}-{value}")

    @property
    def title(self) -> str:
        return self._say("title")

    @property
    def summary(self) -> str:
        return self._say("summary")

    def example(self, example: Example) -> str:
        return self._say(f"example.{example.key}")

    def condition(self, fact: AnyFact, values: Sequence[Value]) -> str:
        return self.voice.say("ruling.condition", fact=self.label(fact), values=self.listed(fact, values))

    def listed(self, fact: AnyFact, values: Sequence[Value]) -> str:
        """`de 3 a 5`, or whichever way of listing the values is shortest."""
        if fact.is_typed:
            return joined(" / ", (self._run(fact, run) for run in runs(values)))
        rest = [value for value in fact.values if value not in values]
        if len(values) > 2 and is_run(fact, values):
            return self.voice.say("ruling.range", first=values[0], last=values[-1])
        if len(values) > 4 and 0 < len(rest) < len(values):
            return self.voice.say("ruling.all-but", values=self._values(fact, rest))
        return self._values(fact, values)

    def _run(self, fact: AnyFact, run: list[int]) -> str:
        if fact.or_more and run[-1] == fact.values[-1]:
            return self.voice.say("ruling.or-more", first=run[0])
        return self.voice.say("ruling.range", first=run[0], last=run[-1]) if len(run) > 2 else self._values(fact, run)

    def _values(self, fact: AnyFact, values: Iterable[Value]) -> str:
        return joined(" / ", (self.value(fact, value) for value in values))

    def _conditions(self, conditions: Mapping[AnyFact, list[Value]]) -> str:
        return joined(self.voice.say("ruling.and"), (self.condition(*condition) for condition in conditions.items()))

    def given(self, facts: Mapping[str, Value | None]) -> str:
        conditions = {self.question.fact(name): [value] for name, value in facts.items() if value is not None}
        return self.voice.say("tree.given", conditions=self._conditions(conditions)) if conditions else ""

    def verdict(self, verdict: Verdict | None) -> str:
        if verdict is None:
            return self.voice.say("ruling.needs-more")
        said = self._say(f"outcome.{verdict.outcome or 'not-covered'}", **verdict.details)
        besides = (self.voice.optional(self.question.message(f"detail.{name}")) for name in verdict.details)
        return joined(" ", filter(None, [said, *besides]))

    def consequence(self, verdict: Verdict | None) -> str:
        """What to do next, where the verdict alone does not say."""
        if verdict is None:
            return ""
        key = self.question.message(f"outcome.{verdict.outcome or 'not-covered'}.then")
        return self.voice.optional(key, **verdict.details)

    def step(self, step: Step) -> str:
        arguments = {name: self._argument(value) for name, value in step.arguments.items()}
        own, shared = self.question.step_messages(step)
        text = self.voice.optional(own, **arguments) or self.voice.say(shared, **arguments)
        text = made_of(text, [self.label(fact) for fact in step.arguments.values() if isinstance(fact, Fact)])
        return self.voice.say("ruling.if", conditions=self.condition(*step.when), then=text) if step.when else text

    def _argument(self, argument: Argument) -> int | str:
        if isinstance(argument, int | Title):
            return self.title_of(argument.passage) if isinstance(argument, Title) else argument
        if isinstance(argument, OneOf):
            values = [self._argument(value) for value in argument.values]
            *others, last = (made_of(str(value), [value]) for value in sorted(values))
            text = self.voice.say("ruling.or", others=self.voice.join(others), last=last)
        else:
            values, text = list(argument.values), self.voice.say("tree.value-of", fact=self.label(argument))
        if not isinstance(values[0], int):
            return text
        numbers = _Numbers(max(values))
        numbers.text = str(text)
        return numbers

    def branch(self, fact: AnyFact, branch: Branch) -> str:
        if branch.at_most:
            return self.voice.say("tree.at-most", fact=self.label(branch.at_most))
        if branch.above:
            return self.voice.say("tree.above", fact=self.label(branch.above))
        return self.listed(fact, branch.values)

    def headline(self, ruling: Ruling) -> str:
        if ruling.verdict:
            return self.verdict(ruling.verdict)
        return self.prompt(ruling.ask) if ruling.ask else self.voice.say("ruling.open")

    def reason(self, step: Step) -> Json:
        return {"text": self.step(step), "cites": list(step.cites), "reading": step.is_reading}

    def steps(self, ruling: Ruling) -> list[Json]:
        steps: list[Json] = []
        for known in ruling.partly_known:
            text = self.voice.say("ruling.partly-known", condition=self.condition(known.fact, known.values))
            steps.append({"text": text, "cites": known.cites, "reading": False})
        steps += map(self.reason, ruling.steps)
        if ruling.either_way:
            text = self.voice.say("ruling.either-way", facts=self.voice.join(map(self.label, ruling.either_way.facts)))
            steps.append({"text": text, "cites": ruling.either_way.cites, "reading": False})
        return steps + [self._club_step(fact, value) for fact, value in followed_in(ruling)]

    def _club_step(self, fact: AnyFact, value: Value) -> Json:
        condition, say = self.condition(fact, [value]), self.voice.say
        is_still = self.voice.library.club.readings(self.question.game).get(fact.name) == value
        text = say("club.follows", reading=condition) if is_still else say("club.followed-then", reading=condition)
        return {"text": text, "cites": list(fact.cites), "reading": False}

    def instead(self, other: Verdict | None, verdict: Verdict | None) -> str:
        """Another verdict, in as many words as tell it from this one. Nothing, if the two read alike."""
        if self.verdict(other) != self.verdict(verdict):
            return self.verdict(other)
        then = self.consequence(other)
        return self.voice.sentences(self.verdict(other), then) if then not in ("", self.consequence(verdict)) else ""

    def changes(self, ruling: Ruling) -> list[tuple[Variation, str]]:
        """Each with the verdict that it would give. Another card would be another question, not a change."""
        cards = cards_of(self.voice, self.question.game).passage
        changes = (
            change for change in ruling.changes if not (change.fact.is_subject and change.fact.named_under == cards)
        )
        said = ((change, self.instead(change.verdict, ruling.verdict)) for change in changes)
        return [(change, text) for change, text in said if text]

    def variation(self, variation: Variation, result: str) -> str:
        condition = self.condition(variation.fact, variation.values)
        return self.voice.say("ruling.variation", condition=condition, verdict=result)

    def alternatives(self, ruling: Ruling) -> list[tuple[Variation, list[str]]]:
        said = ((other, self.alternative(other, ruling.verdict)) for other in ruling.alternatives)
        return [(other, sentences) for other, sentences in said if sentences]

    def alternative(self, other: Variation, verdict: Verdict | None) -> list[str]:
        """What another reading would rule, and when, a sentence for each case. Nothing, if that reads alike."""
        if other.verdict:
            return list(filter(None, [self.instead(other.verdict, verdict)]))
        sentences = []
        for result in distinct(case.verdict for case in other.cases):
            if text := self.instead(result, verdict):
                sentences += self._ways_to(text, [case for case in other.cases if case.verdict == result])
        return sentences

    def _ways_to(self, verdict: str, cases: list[Case]) -> list[str]:
        if len(cases) <= MOST_CASES:
            return [self.voice.say("ruling.if", conditions=self._conditions(case.when), then=verdict) for case in cases]
        facts = [fact for fact in self.question.facts if any(fact in case.when for case in cases)]
        simplest = min(cases, key=lambda case: len(case.when))
        example = self.voice.say("ruling.if", conditions=self._conditions(simplest.when), then=verdict)
        more = self.voice.say("ruling.other-cases", facts=self.voice.join(map(self.label, facts)))
        return [self.voice.sentences(example, more)]

    def possible(self, possibility: Possibility, ruling: Ruling) -> str:
        """Its verdict, with what follows from it if another that remains has the same words."""
        text = self.verdict(possibility.verdict)
        is_unique = [self.verdict(other.verdict) for other in ruling.possibilities].count(text) == 1
        return text if is_unique else self.voice.sentences(text, self.consequence(possibility.verdict))

    def dependence(self, possibility: Possibility) -> str:
        needed = {fact: values for fact, values in possibility.depends_on.items() if len(values) < len(fact.values)}
        if needed:
            return self.voice.say("ruling.only-if", conditions=self._conditions(needed))
        return self.voice.say("ruling.depends-on", facts=self.voice.join(map(self.label, possibility.depends_on)))


def is_run(fact: AnyFact, values: Sequence[Value]) -> bool:
    """Whether they are numbers that follow each other among the fact's, so that the first and last name them all."""
    start = fact.values.index(values[0])
    return type(values[0]) is int and tuple(values) == fact.values[start : start + len(values)]


def runs(values: Sequence[Value]) -> list[list[int]]:
    """Ascending numbers, cut at each gap."""
    groups = groupby(enumerate(map(int, values)), key=lambda pair: pair[1] - pair[0])
    return [[number for _, number in group] for _, group in groups]


def unavailable(voice: Voice, games: Catalogue) -> dict[str, str]:
    """Why, for each game that could not be loaded."""
    return {
        game: voice.say("error.game-broken", game=game, cause=failure.cause) for game, failure in games.failures.items()
    }
