"""Waits for waitress's sockets. Its own loop asks every connection what it wants on every turn, and with a hall's
hundreds of idle ones that takes longer than answering a poll."""

from selectors import EVENT_READ, EVENT_WRITE, DefaultSelector
from time import monotonic
from typing import Any

from waitress import wasyncore

SWEEP_SECONDS = 1.0


class Sockets:
    """For one thread at a time."""

    def __init__(self) -> None:
        self.by_number: dict[int, Any] = {}
        """Waitress adds and removes them."""
        self._selector = DefaultSelector()
        # One that only waits for a request stays so until it gets one, or until a sweep finds that it has timed out.
        self._unsettled: set[int] = set()
        self._next_sweep = 0.0

    def close(self) -> None:
        wasyncore.close_all(self.by_number)
        self._selector.close()

    def read_and_write(self, *, may_wait: bool) -> None:
        if monotonic() >= self._next_sweep:
            self._next_sweep = monotonic() + SWEEP_SECONDS
            self._unsettled.update(self.by_number, (key.fd for key in self._selector.get_map().values()))
        self._unsettled = {number for number in self._unsettled if not self._watch(number)}
        for key, events in self._selector.select(SWEEP_SECONDS if may_wait else 0):
            self._unsettled.add(key.fd)
            if key.data.accepting:
                self._accept(key.data)
                continue
            if events & EVENT_READ:
                wasyncore.read(key.data)
            if events & EVENT_WRITE and key.data.connected:
                wasyncore.write(key.data)

    def _accept(self, listener: Any) -> None:
        earlier = set(self.by_number)
        wasyncore.read(listener)
        self._unsettled |= self.by_number.keys() - earlier

    def _watch(self, number: int) -> bool:
        """Has the selector wait for what this socket wants now. Returns whether that is settled."""
        socket, watched = self.by_number.get(number), self._selector.get_map().get(number)
        wanted = 0
        if socket is not None:
            wanted = (EVENT_READ if socket.readable() else 0) | (EVENT_WRITE if socket.writable() else 0)
        # A new connection may have the number of one that has just closed.
        if watched is None or watched.data is not socket or watched.events != wanted:
            if watched:
                self._selector.unregister(number)
            if wanted:
                self._selector.register(number, wanted, socket)
        # The listener stops reading while there are too many connections, so it is always asked.
        return socket is None or (wanted == EVENT_READ and not socket.accepting)
