"""Reads messages from keyed PO files."""

import gettext
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, PoFileParser, read_po

from judge.library.units import FileLine, Problem, Unit

MESSAGE_ID = re.compile(r'msgid\s+"(.+)"\s*')
# Babel cuts off a string's first and last characters, whether or not they are quotes.
UNQUOTED = re.compile(r'\s*+(?!(?:msg\S+\s+)?".*"\s*$)(?:msg|")')
STAMP = "from: "
DISMISSED = "dismissed: "
# Babel fails on a date with seconds, which nothing here needs.
DATE = re.compile(r'^"PO(?:T-Creation|-Revision)-Date:[^\\\n]*\\n"', re.MULTILINE)


def without_earlier_sources(text: str) -> str:
    """Babel fails on those of obsolete entries (`#~|`). The lines keep their numbers."""
    return re.sub(r"^#~\|.*", "", text, flags=re.MULTILINE)


class _WithoutHeader(Catalog):
    """A header's plural rule is a program, so a stranger's file gets its language's usual one instead."""

    def __setitem__(self, key: Any, message: Message) -> None:
        if key:
            super().__setitem__(key, message)


def _lines(text: str) -> io.StringIO:
    return io.StringIO(DATE.sub("", without_earlier_sources(text)))


def read_untrusted(text: str, lang: str) -> Catalog:
    catalog = _WithoutHeader(locale=lang.replace("-", "_"))
    PoFileParser(catalog, abort_invalid=True).parse(_lines(text))
    return catalog


def read_messages(file: Path, text: str, game: str, lang: str, *, trusted: bool = True) -> Iterator[Unit | Problem]:
    try:
        catalog = read_po(_lines(text), abort_invalid=True) if trusted else read_untrusted(text, lang)
        gettext.c2py(catalog.plural_expr)  # Raises on a broken Plural-Forms header.
    except (PoFileError, ValueError, LookupError) as error:
        line = error.lineno + 1 if isinstance(error, PoFileError) else 1
        yield Problem(FileLine(file, line), "lint.syntax", {"detail": error})
        return

    # Babel merges repeated ids without a word.
    seen: set[str] = set()
    for number, line_text in enumerate(text.split("\n"), 1):
        if UNQUOTED.match(line_text):
            yield Problem(FileLine(file, number), "lint.unquoted")
        if match := MESSAGE_ID.fullmatch(line_text):
            if match[1] in seen:
                yield Problem(FileLine(file, number), "lint.duplicate", {"id": match[1]})
            seen.add(match[1])

    for message in catalog:
        key = message.id if isinstance(message.id, str) else message.id[0]
        forms = (message.string,) if isinstance(message.string, str) else tuple(message.string or ())
        if not trusted and len(forms) > 2 and not forms[-1]:
            forms = forms[:-1]  # The usual rule of Spanish or French has a third form, which only millions need.
        if not (key and forms and all(forms)):
            continue  # The header, or an entry that is not translated yet.
        stamps = [comment.removeprefix(STAMP) for comment in message.auto_comments if comment.startswith(STAMP)]
        yield Unit(
            f"{game}:{key}" if game else key,
            "message",
            game,
            lang,
            text=forms[0],
            made_from=stamps[0] if stamps and not message.fuzzy else "",
            plural_forms=forms if message.pluralizable else (),
            dismissed=tuple(
                line.removeprefix(DISMISSED) for line in message.auto_comments if line.startswith(DISMISSED)
            ),
            plural_rule=catalog.plural_expr,
            place=FileLine(file, message.lineno or 1),
        )
