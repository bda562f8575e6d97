"""The parts of a Word file, a ZIP archive of XML. A small one could unpack into any size, so all is counted."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from judge.errors import UserError
from judge.importing import limits

CHUNK = 65_536
DEEPEST = 120
MOST_PARTS = 50_000


class Link(NamedTuple):
    kind: str
    part: str


class Package:
    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self._unpacked = 0
        # Each part's entry takes memory before any is read.
        if data.count(b"PK\x01\x02") > MOST_PARTS:
            raise UserError("error.file-unpacks", file=name)
        with self._reading():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {part.filename.lower(): part for part in self._archive.infolist()}

    def links(self, part: str) -> dict[str, Link]:
        """By their ids, the parts that this one uses. What lies outside the file is left out."""
        folder, file = posixpath.split(part)
        return {
            link.get("Id", ""): Link(
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))).lstrip("/"),
            )
            for link in self.elements(posixpath.join(folder, "_rels", f"{file}.rels"))
            if link.get("TargetMode") != "External"
        }

    def size(self, part: str) -> int:
        return self._parts[part.lower()].file_size if part.lower() in self._parts else 0

    def read(self, part: str) -> bytes:
        return b"".join(self._chunks(part)) if self.size(part) <= limits.MAX_STREAM_BYTES else b""

    def elements(self, part: str, depth: int = 1) -> Iterator[Element]:
        """Those at one depth, one by one and without namespaces, so that the whole tree is never in memory."""
        if self.size(part) > limits.MAX_XML_BYTES:
            raise UserError("error.file-unpacks", file=self.name)
        builder = _Builder(self.name, depth)
        parser = XMLParser(target=builder)
        for chunk in self._chunks(part):
            with self._reading():
                parser.feed(chunk)
            yield from builder.take()
        if self.size(part):
            with self._reading():
                parser.close()
            yield from builder.take()

    @property
    def unpacked(self) -> int:
        return self._unpacked

    def _chunks(self, part: str) -> Iterator[bytes]:
        """`zipfile` never gives more than the size that the archive declares."""
        if not self.size(part):
            return
        if self._parts[part.lower()].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UserError("error.file-corrupt-word", file=self.name)
        with self._reading(), self._archive.open(self._parts[part.lower()]) as stream:
            while chunk := stream.read(CHUNK):
                self._unpacked += len(chunk)
                if self._unpacked > limits.MAX_UNPACKED_BYTES:
                    raise UserError("error.file-unpacks", file=self.name)
                yield chunk

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (zipfile.BadZipFile, zlib.error, ParseError, EOFError, RuntimeError, ValueError, LookupError):
            raise UserError("error.file-corrupt-word", file=self.name) from None


class _Builder:
    def __init__(self, name: str, depth: int) -> None:
        self._name, self._wanted = name, depth
        self._depth, self._held = -1, 0
        self._tree = TreeBuilder()
        self._done: list[Element] = []

    def take(self) -> list[Element]:
        done, self._done = self._done, []
        return done

    def doctype(self, *_: object) -> None:
        raise ParseError

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        self._held += 1
        if self._depth > DEEPEST or self._held > limits.MAX_XML_ELEMENTS:
            raise UserError("error.file-unpacks", file=self._name)
        if self._depth >= self._wanted:
            self._tree.start(_local(tag), {_local(name): value for name, value in attributes.items()})

    def data(self, text: str) -> None:
        if self._depth >= self._wanted:
            self._tree.data(text)

    def end(self, tag: str) -> None:
        if self._depth >= self._wanted:
            element = self._tree.end(_local(tag))
            if self._depth == self._wanted:
                self._done.append(element)
                self._tree = TreeBuilder()
        self._depth -= 1


@lru_cache(maxsize=1024)
def _local(name: str) -> str:
    return name.rpartition("}")[2]
