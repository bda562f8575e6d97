"""Who answers a request, and when.

The thread that reads a request also answers it, since passing it and the GIL to another costs more than a poll does.
When a request turns out to be slow, a new thread takes over the sockets and the other requests.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from judge.database import MOST_WAITING
from judge.web.server.sockets import Sockets

SLOW_SECONDS = 0.05
MOST_AT_ONCE = 2 * MOST_WAITING
SECONDS_TO_FINISH = 5


class Relay:
    """Stands in for waitress's pool of threads."""

    def __init__(self, sockets: Sockets, wake: Callable[[], None], is_quick: Callable[[str], object]) -> None:
        """`wake` ends a wait for the sockets. `is_quick` tells by its path whether a request may go before others."""
        self._sockets, self._wake, self._is_quick = sockets, wake, is_quick
        self._quick: deque[Any] = deque()
        self._others: deque[Any] = deque()
        self._round: deque[Any] = deque()
        self._at_sockets = threading.Lock()
        self._left_sockets = 0.0
        self._answering: set[Any] = set()
        self._most_at_once = MOST_AT_ONCE

    def add_task(self, channel: Any) -> None:
        # A malformed request has no path.
        path = getattr(channel.requests[0], "path", "")
        (self._quick if self._is_quick(path) else self._others).append(channel)

    def notify(self) -> None:
        """That a reply is ready. A thread that is not at the sockets yet will see so anyway."""
        if self._at_sockets.locked():
            self._wake()

    def run(self) -> None:
        """Until Ctrl-C, after which the requests that have begun may finish."""
        try:
            while True:
                if not self._at_sockets.locked() and time.monotonic() > self._left_sockets + SLOW_SECONDS:
                    threading.Thread(target=self._serve, daemon=True).start()
                time.sleep(SLOW_SECONDS / 2)
        except KeyboardInterrupt:
            self._most_at_once, deadline = 0, time.monotonic() + SECONDS_TO_FINISH
            while self._answering and time.monotonic() < deadline:
                time.sleep(SLOW_SECONDS)

    def _serve(self) -> None:
        while self._at_sockets.acquire(blocking=False):
            try:
                channel = self._next()
                self._answering.add(threading.current_thread())
            finally:
                self._left_sockets = time.monotonic()
                self._at_sockets.release()
            try:
                channel.service()
            finally:
                self._answering.remove(threading.current_thread())
        # The thread that took over may be waiting for fewer requests to be under way.
        self._wake()

    def _next(self) -> Any:
        """A round is all the quick requests and then one other, so that neither kind can keep the other waiting."""
        while True:
            has_room = len(self._answering) < self._most_at_once
            if has_room and self._round:
                return self._round.popleft()
            self._sockets.read_and_write(may_wait=not (has_room and (self._quick or self._others)))
            if not self._round:
                self._round.extend(self._quick.popleft() for _ in range(len(self._quick)))
                if self._others:
                    self._round.append(self._others.popleft())
