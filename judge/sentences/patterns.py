"""A cue's pattern, and where it fits a sentence. No regular expression is made of it, so none can be slow."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from judge.checker import Value
from judge.checker.effort import spend
from judge.sentences.sentence import Sentence
from judge.sentences.tokens import Phrase, Phrases

NUMBER, NAME, GAP = "#", "@", "*"
ITEM = re.compile(r"\([^()]*\)|[#@*]|(?:\{[^{}]*\}|[^\s#@*(){}])+")
FACES = 6
KATAKANA = re.compile("[ァ-ヺー]{2}")


class Names(NamedTuple):
    """What may stand in the slot `@`."""

    phrases: Phrases[Value]
    is_verbatim: bool = False


NO_NAMES = Names(Phrases(()))


class Item(NamedTuple):
    slot: str
    words: Phrases[Phrase]
    """By their stems, each with its words as they are written."""
    after_gap: bool


class Match(NamedTuple):
    used: tuple[int, ...]
    """The places of the tokens that the pattern's own items matched."""
    value: Value | None = None
    """What stood in its slot. Several numbers are added up, as dice are."""
    verbatim: tuple[int, ...] = ()
    """Those of the places where the very word of the pattern stands, with the same ending."""


@dataclass(frozen=True)
class Pattern:
    items: tuple[Item, ...]
    besides: "tuple[Pattern, ...]"
    """What must stand somewhere in the sentence as well."""

    @classmethod
    def parse(cls, text: str, words: Callable[[str], Phrases[Phrase]]) -> "Pattern":
        """`words` gives the phrases of one item, such as `rolled/threw/{dice}`."""
        first, *besides = text.split("&")
        items, after_gap = [], False
        for item in ITEM.findall(first):
            if item != GAP:
                slot = item if item in (NUMBER, NAME) else ""
                items.append(Item(slot, words("" if slot else item.strip("()")), after_gap))
            after_gap = item == GAP
        return cls(tuple(items), tuple(cls.parse(other, words) for other in besides))

    def matches(self, sentence: Sentence, names: Names) -> list[Match]:
        spend(len(self.items))
        for item in self.items:
            if not item.slot and item.words.by_first.keys().isdisjoint(sentence.stems):
                return []
        matches: Iterable[Match] = [Match(())] if self.items else []
        for item in self.items:
            longer = (new for match in matches for new in self._extend(match, item, sentence, names))
            # Ways that begin and end alike are one, or each gap would multiply them.
            best_last = sorted(longer, key=lambda match: (len(match.used), len(match.verbatim)))
            matches = {(match.used[0], match.used[-1], match.value): match for match in best_last}.values()
        return list(matches) if matches and all(other.matches(sentence, names) for other in self.besides) else []

    def _extend(self, match: Match, item: Item, sentence: Sentence, names: Names) -> Iterator[Match]:
        texts = sentence.written if item.slot and names.is_verbatim else sentence.texts
        if match.used:
            starts: Iterable[int] = sentence.onward(match.used[-1] + 1, item.after_gap)
        else:
            starts = range(len(texts))
        used, value, verbatim = match
        spend(len(texts) // 4)
        for start in starts:
            if item.slot == NUMBER:
                number = sentence.tokens[start].number
                # "A wound" counts one, and "rolled a" does not.
                if number is None or (start in sentence.articles and item is self.items[-1]):
                    continue
                if value is None or _are_dice(sentence, used, start):
                    yield Match((*used, start), number + int(value or 0), verbatim)
            elif item.slot == NAME:
                for end, name in names.phrases.at(texts, start):
                    if not _cuts_a_word(texts, start, end):
                        yield Match((*used, *range(start, end)), name, (*verbatim, *range(start, end)))
            else:
                for end, written in item.words.at(texts, start):
                    same = range(start, end) if written == sentence.written[start:end] else ()
                    yield Match((*used, *range(start, end)), value, (*verbatim, *same))


def _are_dice(sentence: Sentence, used: tuple[int, ...], place: int) -> bool:
    """Whether a second number is added to the first: "3 and 4" is a roll, and "7 and I have 2" is not."""
    faces = [sentence.tokens[one].number or 0 for one in (*used, place)]
    return max(faces) <= FACES and all(one in sentence.articles for one in range(used[-1] + 1, place))


def is_well_formed(text: str) -> bool:
    parts = [ITEM.findall(part) for part in text.split("&")]
    leftover = ITEM.sub("", text.replace("&", " ")).strip() or re.search(r"/[(#@]|[)#@]/", text)
    has_one_kind_of_slot = parts[0].count(NAME) + (NUMBER in parts[0]) <= 1
    return has_one_kind_of_slot and not leftover and all(set(items) - {GAP} for items in parts)


def _cuts_a_word(texts: tuple[str, ...], start: int, end: int) -> bool:
    """ラン is no name in ランダム."""
    return any(KATAKANA.fullmatch("".join(texts[edge - 1 : edge + 1])) for edge in (start, end) if edge)
