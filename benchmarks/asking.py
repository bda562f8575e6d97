"""From a sentence to a question, its facts and a verdict: how often it is right, and how many taps it takes."""

import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.libraries import data_dir, open_directory
from benchmarks.shipped import GAMES
from benchmarks.tapping import taps_to_verdict
from benchmarks.timing import milliseconds, percentile, report, spread
from judge.checker import Value
from judge.data_directory import DataDirectory
from judge.sentences.offers import Offer, Offers

SENTENCES = Path(__file__).with_name("sentences")
TAPS_TO_FIND_BY_HAND = 2
"""The list of questions, and the question."""


@dataclass(frozen=True)
class Row:
    game: str
    lang: str
    kind: str
    text: str
    question: str | None
    also: list[str] = field(default_factory=list)
    """Other questions that would serve as well."""
    facts: dict[str, Value] = field(default_factory=dict)
    may: dict[str, Value] = field(default_factory=dict)
    """Not stated, but rightly inferred."""
    rest: dict[str, Value] = field(default_factory=dict)
    """What the person would answer if asked."""
    never: dict[str, Value] = field(default_factory=dict)

    def rank(self, offers: Offers) -> int | None:
        ranks = enumerate((offer.question.id for offer in offers.best), 1)
        return next((rank for rank, question in ranks if question in (self.question, *self.also)), None)

    def offer(self, offers: Offers) -> Offer | None:
        return next((offer for offer in offers.best if offer.question.id == self.question), None)

    def read(self, offers: Offers) -> dict[str, Value]:
        """Nothing, if its question was not offered."""
        offer = self.offer(offers)
        return {name: statement.value for name, statement in offer.facts.items()} if offer else {}

    def right(self, offers: Offers) -> dict[str, Value]:
        return dict(self.read(offers).items() & (self.may | self.facts).items())


def read_rows(file: Path) -> list[Row]:
    return [Row(**json.loads(line)) for line in file.read_text(encoding="utf-8").splitlines()]


def ask(directory: DataDirectory, row: Row) -> Offers:
    """With no game chosen."""
    return directory.sentences().offers(row.text, directory.index.engine().search(row.text), row.lang)


def taps(row: Row, offers: Offers) -> int:
    """Confirming is a tap, as are opening an offer that is closed and dropping a wrong chip."""
    assert row.question
    offer, read, right = row.offer(offers), row.read(offers), row.right(offers)
    is_closed = bool(read) and not (offers.confident and offer is offers.best[0])
    before = 1 + is_closed + len(read) - len(right) if offer else TAPS_TO_FIND_BY_HAND
    return before + taps_to_verdict(GAMES.question(row.question), right, row.rest | row.may | row.facts)


def share(name: str, count: int, total: int, at_least: float) -> bool:
    is_met = count >= at_least * total
    print(f"  {name}: {count} of {total}, {count / total:.1%} (target: {at_least:.0%}) {'ok' if is_met else 'MISSED'}")
    return is_met


def measure(rows: Sequence[Row], offers_for: Callable[[Row], Offers]) -> bool:
    asked = [(row, offers_for(row)) for row in rows]
    disputes = [(row, offers) for row, offers in asked if row.question and not row.never]
    unfit = [offers for row, offers in asked if not row.question]
    traps = [(row, offers) for row, offers in asked if row.never]
    ranks = [row.rank(offers) for row, offers in disputes]
    right = sum(len(row.right(offers)) for row, offers in disputes)
    filled = sum(len(row.right(offers).keys() & row.facts) for row, offers in disputes)
    unfooled = sum(row.read(offers).items().isdisjoint(row.never.items()) for row, offers in traps)
    met = [
        share("right question first", ranks.count(1), len(ranks), 0.90),
        share("in the first three", len(ranks) - ranks.count(None), len(ranks), 0.98),
        share("not confident when none fits", sum(not offers.confident for offers in unfit), len(unfit), 0.75),
        share("filled facts that are right", right, sum(len(row.read(offers)) for row, offers in disputes), 0.97),
        share("stated facts that are filled", filled, sum(len(row.facts) for row, _ in disputes), 0.65),
        share("traps that fill no wrong fact", unfooled, len(traps), 0.65),
        report("  median taps", median(taps(row, offers) for row, offers in disputes), at_most=3),
    ]
    sure = sum(row.rank(offers) == 1 and offers.confident for row, offers in disputes)
    print(f"  right question first and confident: {sure} of {len(disputes)}")
    print(f"  traps whose question was offered: {sum(bool(row.offer(offers)) for row, offers in traps)}")
    print(f"  median taps with no sentence: {median(taps(row, Offers()) for row, _ in disputes)}")
    return all(met)


def is_quick(directory: DataDirectory, rows: Sequence[Row]) -> bool:
    """Asking includes its search."""
    searching = [milliseconds(partial(directory.index.engine().search, row.text)) for row in rows]
    asking = [milliseconds(partial(ask, directory, row)) for row in rows]
    print(f"Search: {spread(searching)}. Asking: {spread(asking)}")
    return report("p95 against a search", percentile(asking, 0.95) / percentile(searching, 0.95), at_most=10)


def main() -> bool:
    set_aside = read_rows(SENTENCES / "set-aside.jsonl")
    with open_directory(data_dir(0)) as directory:
        print("Sentences used for tuning")
        measure(read_rows(SENTENCES / "tuning.jsonl"), partial(ask, directory))
        print("Sentences set aside")
        return measure(set_aside, partial(ask, directory)) & is_quick(directory, set_aside)


if __name__ == "__main__":
    sys.exit(not main())
