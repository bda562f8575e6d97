"""A cache that is bounded in bytes, and as quick to read as a dict, since one search reads it dozens of times."""

import threading
from collections import deque
from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

ENTRY_BYTES = 600
"""About what an entry's objects take before they hold anything."""


class Memo(dict[K, V]):
    """Makes what it lacks, and forgets the oldest when it is full. Safe to share between threads."""

    def __init__(self, make: Callable[[K], V], size_of: Callable[[K, V], int], most_bytes: int) -> None:
        self._make, self._size_of, self._room = make, size_of, most_bytes
        self._sizes: deque[tuple[K, int]] = deque()
        self._changing = threading.Lock()

    def __missing__(self, key: K) -> V:
        value = self._make(key)
        with self._changing:
            if key not in self:
                self[key] = value
                self._sizes.append((key, ENTRY_BYTES + self._size_of(key, value)))
                self._room -= self._sizes[-1][1]
            while self._room < 0:
                oldest, size = self._sizes.popleft()
                del self[oldest]
                self._room += size
        return value
