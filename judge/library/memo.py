"""A cache that is bounded in bytes, and as quick to read as a dict, since one search reads it dozens of times."""

import sys
import threading
from collections import deque
from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

K = TypeVar("K")
V = TypeVar("V")
Arguments = TypeVarTuple("Arguments")

ENTRY_BYTES = 600
"""About what an entry's objects take before they hold anything."""


class Memo(dict[K, V]):
    """Makes what it lacks, and forgets the oldest when it is full. Safe to share between threads."""

    def __init__(self, make: Callable[[K], V], measure: Callable[[K, V], int], most_bytes: int) -> None:
        self._make, self._measure, self._room = make, measure, most_bytes
        self._sizes: deque[tuple[K, int]] = deque()
        self._changing = threading.Lock()

    def __missing__(self, key: K) -> V:
        value = self._make(key)
        with self._changing:
            if key not in self:
                self[key] = value
                self._sizes.append((key, ENTRY_BYTES + self._measure(key, value)))
                self._room -= self._sizes[-1][1]
            while self._room < 0:
                oldest, size = self._sizes.popleft()
                del self[oldest]
                self._room += size
        return value


def memoized(megabytes: int) -> Callable[[Callable[[*Arguments], V]], Callable[[*Arguments], V]]:
    """Caches a function of texts. Unlike `lru_cache`, it holds no more when they are long."""

    def decorate(function: Callable[[*Arguments], V]) -> Callable[[*Arguments], V]:
        memo: Memo[tuple[*Arguments], V] = Memo(
            lambda arguments: function(*arguments), lambda *entry: size_of(entry), megabytes * 1024 * 1024
        )

        @wraps(function)
        def remembering(*arguments: *Arguments) -> V:
            return memo[arguments]

        return remembering

    return decorate


def size_of(value: object) -> int:
    """In bytes, with what a tuple, list or dict holds. Any other large object tells its own by `__sizeof__`."""
    if isinstance(value, frozenset):
        # One is shared by all the entries that have it in their key.
        return 0
    if isinstance(value, dict):
        value = tuple(value.items())
    return sys.getsizeof(value) + (sum(map(size_of, value)) if isinstance(value, tuple | list) else 0)
