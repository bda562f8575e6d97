"""Reads a question's or a chart's draft from the fields of its form."""

from itertools import zip_longest

from flask import request

from judge.errors import UserError
from judge.games.data_game import MOST_FACTS, MOST_ROWS
from judge.making.drafts import KEPT, ChartDraft, ChartLine, Condition, FactDraft, Named, QuestionDraft, RowDraft
from judge.making.names import tidy

LONGEST_FIELD = 1000
MOST_REPEATED = 100
MOST_COLUMNS = 12


def _texts(name: str, most: int = MOST_REPEATED) -> list[str]:
    texts = request.form.getlist(name)
    if len(texts) > most or any(len(text) > LONGEST_FIELD for text in texts):
        raise UserError("making.too-much", rows=MOST_ROWS, facts=MOST_FACTS, characters=LONGEST_FIELD)
    return list(map(tidy, texts))


def _text(name: str) -> str:
    return next(iter(_texts(name)), "")


def _pairs(first: str, second: str) -> list[tuple[str, str]]:
    """Without the empty ones at the end, which the form adds again."""
    pairs = list(zip_longest(_texts(first), _texts(second), fillvalue=""))
    while pairs and not any(pairs[-1]):
        pairs.pop()
    return pairs


def _named(name: str) -> list[Named]:
    return [Named(*pair) for pair in _pairs(f"{name}.name", name)]


def sent_question(name: str) -> QuestionDraft:
    slots = dict.fromkeys(int(slot) for slot in _texts("fact", MOST_FACTS + 1) if slot.isdecimal())
    rows = [_row(f"row-{number}") for number in _texts("row", MOST_ROWS)]
    return QuestionDraft(name, _text("title"), _text("summary"), _text("moment"), list(map(_fact, slots)), rows)


def _fact(slot: int) -> FactDraft:
    at = f"fact-{slot}"
    name, label, prompt, kind, kept = (_text(f"{at}.{key}") for key in ("name", "label", "prompt", "kind", "kept"))
    fact = FactDraft(slot, name, label, prompt, kind, kept if kept in KEPT else "", _texts(f"{at}.choice"))
    fact.first, fact.last, fact.dice, fact.plus = (_text(f"{at}.{key}") for key in ("first", "last", "dice", "plus"))
    fact.or_more, fact.terms = bool(_text(f"{at}.or-more")), list(filter(None, _texts(f"{at}.term")))
    return fact


def _row(at: str) -> RowDraft:
    return RowDraft(
        [Condition(test, operand) for test, operand in _pairs(f"{at}.test", f"{at}.operand") if test],
        _text(f"{at}.end"),
        Named(_text(f"{at}.verdict.name"), _text(f"{at}.verdict")),
        Named(_text(f"{at}.reason.name"), _text(f"{at}.reason")),
        list(filter(None, _texts(f"{at}.cite"))),
        bool(_text(f"{at}.reading")),
    )


def sent_chart(name: str) -> ChartDraft:
    count = max(len(_texts("column", MOST_COLUMNS)), 1)

    def filled(cells: list[Named]) -> list[Named]:
        return [*cells, *[Named()] * count][:count]

    ats = (f"line-{number}" for number in _texts("line", MOST_ROWS))
    lines = [ChartLine(_text(f"{at}.rolls"), filled(_named(f"{at}.cell"))) for at in ats]
    return ChartDraft(name, _text("title"), _text("passage"), _text("dice"), filled(_named("column")), lines)
