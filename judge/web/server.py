"""Waitress, set up for a full hall."""

import gc
import logging
import socket
import sys
import threading
import time
from typing import Any, ClassVar

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import create_server

from judge.database import MOST_WAITING
from judge.library.importing.limits import MAX_BYTES

# Each phone keeps a few connections open, and waitress's default of 100 makes a full hall queue.
CONNECTIONS = 2000
CONNECTIONS_ON_WINDOWS = 500
"""Its `select` takes no more."""
IDLE_SECONDS = 30
MOST_THREADS = 2 * MOST_WAITING
SLOW_SECONDS = 0.1
LARGEST_BODY = MAX_BYTES * 3 // 2
"""Above the largest upload, even as Base64, so that the application is the one to refuse and explain."""
FORWARDED = {"x-forwarded-for", "x-forwarded-host", "x-forwarded-proto"}


class Channel(HTTPChannel):
    serving_since: ClassVar[dict[int, float]] = {}
    """By thread."""

    def service(self) -> None:
        self.serving_since[threading.get_ident()] = time.monotonic()
        try:
            super().service()
        finally:
            del self.serving_since[threading.get_ident()]

    def writable(self) -> bool:
        """While a thread sends its reply, waitress's loop would spin on that socket and keep the thread from the GIL.

        The thread wakes the loop when it is done, and the loop then sends whatever is left.
        """
        if self.requests and self.total_outbufs_len <= self.adj.outbuf_high_watermark:
            return self.will_close
        return bool(self.total_outbufs_len or self.will_close or self.close_when_flushed)


def make_server(app: Flask, listener: socket.socket, proxy: str | None) -> Any:
    # A short queue is normal when a table asks at once.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    trust: dict[str, Any] = {"trusted_proxy": proxy, "trusted_proxy_headers": FORWARDED} if proxy else {}
    server: Any = create_server(
        app,
        sockets=[listener],
        threads=MOST_THREADS,
        connection_limit=_connections_possible(),
        asyncore_use_poll=True,
        channel_timeout=IDLE_SECONDS,
        cleanup_interval=IDLE_SECONDS // 3,
        max_request_body_size=LARGEST_BODY,
        **trust,
    )
    server.channel_class = Channel
    return server


def run(server: Any) -> None:
    # The shipped content stays for good, and each full collection would stop every request to walk through it.
    gc.freeze()
    # A poll gives up the GIL a dozen times, and by default waits 5 ms for it each time while a page is rendered.
    sys.setswitchinterval(0.0005)
    threading.Thread(target=_keep_few_threads, args=[server.task_dispatcher], daemon=True).start()
    server.run()


def _keep_few_threads(dispatcher: Any) -> None:
    """One, and another for each slow request. Many at once spend more time passing the GIL around than working."""
    threads = MOST_THREADS
    while True:
        slow = sum(since < time.monotonic() - SLOW_SECONDS for since in list(Channel.serving_since.values()))
        if threads != (wanted := min(1 + slow, MOST_THREADS)):
            dispatcher.set_thread_count(threads := wanted)
        time.sleep(SLOW_SECONDS / 2)


def _connections_possible() -> int:
    """Each takes a file descriptor, of which macOS gives a program 256 unless it asks."""
    if sys.platform == "win32":
        return CONNECTIONS_ON_WINDOWS
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * CONNECTIONS if most == resource.RLIM_INFINITY else min(2 * CONNECTIONS, most)
    if 0 <= allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
    return wanted // 2
