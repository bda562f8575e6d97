"""JSON from outside."""

import json
import math
from typing import Any

from judge.errors import UserError

DEEPEST_JSON = 32
MOST_JSON_VALUES = 1_000_000


def parse_json(data: str | bytes) -> Any:
    """Only what can be written out again, however deep the stack is by then. Raises ValueError if it is not JSON."""
    # Counted first, since parsed they take thirty times the room, and no other thread runs meanwhile.
    raw = data.encode(errors="replace") if isinstance(data, str) else data
    if sum(map(raw.count, (b",", b"[", b"{"))) > MOST_JSON_VALUES:
        raise UserError("error.json-large", most=MOST_JSON_VALUES)
    try:
        parsed = json.loads(data, parse_constant=_finite, parse_float=_finite)
    except RecursionError:
        raise UserError("error.json-deep", most=DEEPEST_JSON) from None
    level = [parsed]
    for _ in range(DEEPEST_JSON + 1):
        nested = [value for value in level if isinstance(value, dict | list)]
        if not nested:
            return parsed
        level = [inner for value in nested for inner in (value.values() if isinstance(value, dict) else value)]
    raise UserError("error.json-deep", most=DEEPEST_JSON)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number
