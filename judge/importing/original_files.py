"""Hands out what is kept of the books' files. Whoever calls it has decided that the reader may see the book."""

import threading

from cachetools import LRUCache

from judge.errors import NotFoundError
from judge.importing import original_store
from judge.library.book_pictures import Facsimile
from judge.library.units import Book
from judge.storage.database import DataFile

CACHED_BYTES = 24 * 1024 * 1024


class OriginalFiles:
    def __init__(self, data: DataFile) -> None:
        self._data = data
        self._images: LRUCache[tuple[Facsimile, int], bytes] = LRUCache(CACHED_BYTES, len)
        # Also keeps many readers from holding a PDF in memory each.
        self._rendering = threading.Lock()

    def pdf(self, book: Book) -> bytes:
        with self._data.read() as db:
            return _found(original_store.pdf(db, book.id))

    def picture(self, book: Book, key: str) -> bytes:
        with self._data.read() as db:
            return _found(original_store.picture(db, book.id, key))

    def is_rendered(self, book: Book, number: int) -> bool:
        return (book.facsimile, number) in self._images

    def page_image(self, book: Book, number: int) -> bytes:
        # Imported here, so that a server that is given no PDF never loads PDFium.
        from judge.importing.pdf.rendering import page_image

        key = book.facsimile, number
        with self._rendering:
            image = self._images[key] = self._images.get(key) or page_image(self.pdf(book), number)
        return image


def _found(data: bytes) -> bytes:
    if not data:
        raise NotFoundError("error.page")
    return data
