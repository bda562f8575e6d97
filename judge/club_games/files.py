"""A game's files, from a folder or a zip file and back to one. Nothing is ever unpacked onto a disk."""

import hashlib
import io
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from judge.errors import UserError
from judge.storage.user_files import read_bytes

Files = dict[str, bytes]
"""By path, with `/` between its parts."""
Found = tuple[str, Callable[[int], bytes]]
"""A path, and what reads it: one byte more than it is allowed, at the most."""

MEGABYTE = 1024 * 1024
LARGEST_ZIP = 6 * MEGABYTE
LARGEST_UNPACKED = 5 * MEGABYTE
MOST_FILES = 1000
MOST_LOOKED_AT = 4 * MOST_FILES
"""With the folders, and what systems leave in them."""
DEEPEST = 8
LONGEST_PATH = 200
NAME = re.compile(r'[^\\/:*?"<>|]*[^\\/:*?"<>|. ]')
"""One that every system can give a file."""
LEFTOVER = re.compile(r"\.[^.].*|__MACOSX|Thumbs\.db|desktop\.ini|.*~")


def read_path(path: Path) -> Files:
    if not path.is_dir():
        if path.exists() and not path.is_file():
            raise UserError("error.game-not-zip", file=path)
        return read_zip(read_bytes(path, LARGEST_ZIP), str(path))
    try:
        found = _at_most(_walk(path, depth=1))
        return _collect((file.relative_to(path).as_posix(), partial(read_bytes, file)) for file in found)
    except OSError as error:
        raise UserError("error.file-unreadable", file=error.filename or path, detail=error.strerror) from None


def read_zip(data: bytes, name: str) -> Files:
    if len(data) > LARGEST_ZIP:
        raise UserError("error.game-zip-size", megabytes=LARGEST_ZIP // MEGABYTE)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if len(archive.infolist()) > MOST_LOOKED_AT:
                raise UserError("error.game-files", most=MOST_FILES)
            return _collect(_members(archive))
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError):
        raise UserError("error.game-not-zip", file=name) from None


def zipped(files: Files) -> bytes:
    """The same files give the same bytes."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for path, data in sorted(files.items()):
            member = zipfile.ZipInfo(path)
            member.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def require_within_limits(files: Files) -> None:
    if len(files) > MOST_FILES:
        raise UserError("error.game-files", most=MOST_FILES)
    if sum(map(len, files.values())) > LARGEST_UNPACKED:
        raise UserError("error.game-size", megabytes=LARGEST_UNPACKED // MEGABYTE)


def digest_of(files: Files) -> str:
    parts = [(path, hashlib.sha256(data).hexdigest()) for path, data in sorted(files.items())]
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _walk(folder: Path, depth: int) -> Iterator[Path | None]:
    """Its files, and None for anything else that had to be looked at."""
    for entry in folder.iterdir():
        if LEFTOVER.fullmatch(entry.name):
            yield None
            continue
        status = entry.lstat()
        # A junction on Windows passes for a folder.
        is_link = getattr(status, "st_reparse_tag", 0) == getattr(stat, "IO_REPARSE_TAG_MOUNT_POINT", None)
        if is_link or not (stat.S_ISDIR(status.st_mode) or stat.S_ISREG(status.st_mode)):
            raise UserError("error.game-link", file=entry)
        if stat.S_ISREG(status.st_mode):
            yield entry
        elif depth >= DEEPEST:
            raise UserError("error.game-path", file=entry)
        else:
            yield None
            yield from _walk(entry, depth + 1)


def _at_most(entries: Iterator[Path | None]) -> list[Path]:
    seen = list(islice(entries, MOST_LOOKED_AT + 1))
    if len(seen) > MOST_LOOKED_AT:
        raise UserError("error.game-files", most=MOST_FILES)
    return [file for file in seen if file]


def _members(archive: zipfile.ZipFile) -> Iterator[Found]:
    def read(member: zipfile.ZipInfo, most: int) -> bytes:
        # The other methods unpack a whole block however little is asked for.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile
        with archive.open(member) as stream:
            return stream.read(most + 1)

    for member in archive.infolist():
        path = member.filename.replace("\\", "/").removeprefix("./")
        parts = path.split("/")
        if ".." in parts or path.startswith("/"):
            raise UserError("error.game-path", file=path)
        if not parts[-1] or any(map(LEFTOVER.fullmatch, parts)):
            continue
        if stat.S_IFMT(member.external_attr >> 16) not in (0, stat.S_IFREG):
            raise UserError("error.game-link", file=path)
        yield path, partial(read, member)


def _collect(found: Iterable[Found]) -> Files:
    files: Files = {}
    seen: set[str] = set()
    room = LARGEST_UNPACKED
    for written, read in found:
        path = unicodedata.normalize("NFC", written)
        parts = path.split("/")
        is_plain = len(path) <= LONGEST_PATH and len(parts) <= DEEPEST and path.replace("\u3000", " ").isprintable()
        if not (is_plain and all(map(NAME.fullmatch, parts))) or path.casefold() in seen:
            raise UserError("error.game-path", file=path)
        if len(files) == MOST_FILES:
            raise UserError("error.game-files", most=MOST_FILES)
        seen.add(path.casefold())
        files[path] = read(room)
        room -= len(files[path])
        if room < 0:
            raise UserError("error.game-size", megabytes=LARGEST_UNPACKED // MEGABYTE)
    return files
