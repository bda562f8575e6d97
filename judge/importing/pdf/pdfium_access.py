"""Takes turns at PDFium, which is not thread-safe even across documents."""

import atexit
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import pypdfium2 as pdfium

_LOCK = threading.Lock()
_QUEUE = threading.Lock()
_STOPPING = threading.Event()


@contextmanager
def turn() -> Iterator[None]:
    # Without the queue, an import would take the lock again before a waiting reader wakes up.
    with _QUEUE:
        _LOCK.acquire()
    try:
        if _STOPPING.is_set():
            raise SystemExit
        yield
    finally:
        _LOCK.release()


@contextmanager
def opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    with turn():
        document = pdfium.PdfDocument(data)
        # Exit handlers run last to first, and the one that closes documents comes with the first of them.
        atexit.unregister(_stop)
        atexit.register(_stop)
    try:
        yield document
    finally:
        with turn():
            document.close()


def _stop() -> None:
    """A server may stop during an upload. Its thread has to leave PDFium before pypdfium2 closes everything."""
    _STOPPING.set()
    with _LOCK:
        pass
