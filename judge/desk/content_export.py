"""The edits as files in the `content/` layout, ready for a pull request. Only what changed is touched."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from babel.messages.plurals import get_plural
from babel.messages.pofile import normalize

from judge.library.content_folder import Content
from judge.library.markdown_files import FIELD, HEADING
from judge.library.po_files import DISMISSED, STAMP
from judge.library.snapshot import Library
from judge.library.units import Unit

ADDED_TO = {"faq": "faq.md", "term": "glossary.md", "passage": "rules/local.md", "message": "messages.po"}


def changed_files(content: Content, library: Library, folder: Path | None = None) -> dict[Path, bytes]:
    """By path under `content/`. A file that `folder` has already is changed, rather than the shipped one."""

    def read(path: Path) -> bytes:
        existing = next((root / path for root in (folder, content.root) if root and (root / path).is_file()), None)
        return existing.read_bytes() if existing else b""

    files = edited_files(content, library, lambda game: not library.addition(game), read)
    for code, language in library.languages.items():
        path = Path(code, "language.toml")
        if (
            code not in content.languages
            and not language.came_with_a_game
            and not (folder and (folder / path).exists())
        ):
            files[path] = f"name = {normalize(language.name, width=0)}\ncomplete = false\n".encode()
    return files


def edited_files(
    content: Content, library: Library, is_wanted: Callable[[str], bool], read: Callable[[Path], bytes]
) -> dict[Path, bytes]:
    """Those of the wanted games. `read` gives a file as it was, or nothing if there is none."""
    units: dict[Path, list[Unit]] = defaultdict(list)
    for unit in _changed_units(library):
        if is_wanted(unit.game):
            units[_file_of(content, library, unit)].append(unit)

    files = {}
    for path, changed in units.items():
        before = read(path).decode("utf-8-sig")
        lines = before.replace("\r\n", "\n").rstrip("\n").split("\n") if before else []
        for unit in changed:
            is_source = library.source_language(unit.game) == unit.lang
            lines = with_message(lines, unit) if unit.kind == "message" else with_entry(lines, unit, is_source)
        files[path] = ("\r\n" if "\r\n" in before else "\n").join([*lines, ""]).encode()
    return files


def zipped_changes(content: Content, library: Library) -> io.BytesIO:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in changed_files(content, library).items():
            archive.writestr(f"content/{path.as_posix()}", data)
    return io.BytesIO(stream.getvalue())


def _changed_units(library: Library) -> Iterator[Unit]:
    for source in library.sources():
        for lang in () if source.book or source.club else library.languages:
            unit, original = library.exact(source.id, lang), library.original(source.id, lang)
            if unit and unit.lang != source.lang and not library.is_stale(unit):
                # The files cannot say that an edit of the source was minor.
                unit = replace(unit, made_from=source.fingerprint)
            if unit and (original is None or unit.differs_from(original)):
                yield unit


def _file_of(content: Content, library: Library, unit: Unit) -> Path:
    """Its own file, else its source's namesake, else where new ones go."""
    for lang in (unit.lang, library.source_language(unit.game)):
        shipped = content.units.get((unit.id, lang or ""))
        if shipped and shipped.place:
            return Path(unit.lang, *shipped.place.file.relative_to(content.root).parts[1:])
    return Path(unit.lang, unit.game, ADDED_TO[unit.kind])


def with_entry(lines: list[str], unit: Unit, is_source: bool) -> list[str]:
    headings = {index: heading for index, line in enumerate(lines) if (heading := HEADING.fullmatch(line))}
    start = next((index for index, heading in headings.items() if heading["id"] == unit.id), None)
    if start is None:
        return with_entry([*lines, *[""] * bool(lines), f"## {{#{unit.id}}}"], unit, is_source)
    end = next((index for index in headings if index > start), len(lines))

    fields = {}
    for line in lines[start + 1 : end]:
        if not (field := FIELD.fullmatch(line)):
            break
        fields[field["name"]] = field["value"]
    if is_source:
        citations = "; ".join(f"{citation.document} {citation.place}".strip() for citation in unit.authority)
        fields |= {"number": unit.number, "rule": unit.rule, "basis": unit.basis, "authority": citations}
    separator = "、" if unit.lang == "ja" else ", "
    fields |= {
        "origin": unit.origin,
        "reading": unit.reading,
        "also": unit.also,
        "aliases": separator.join(unit.aliases),
    }
    fields |= {"dismissed": "; ".join(unit.dismissed), "from": unit.made_from}

    title = f"{lines[start].split()[0]} {unit.title} {{#{unit.id}}}"
    entry = [title, *(f"{name}: {value}" for name, value in fields.items() if value), "", *unit.text.split("\n")]
    return [*lines[:start], *entry, *[""] * (end < len(lines)), *lines[end:]]


def with_message(lines: list[str], unit: Unit) -> list[str]:
    key = unit.id.rpartition(":")[2]
    lines = lines or po_header(unit.lang)
    if f'msgid "{key}"' not in lines:
        lines = [*lines, "", f'msgid "{key}"']
    start = end = lines.index(f'msgid "{key}"')
    while start > 0 and lines[start - 1].startswith("#"):
        start -= 1
    while end < len(lines) and lines[end].strip():
        end += 1

    ours = re.compile(rf"#\. (?:{STAMP}|{DISMISSED})|#, fuzzy")
    entry = [line for line in lines[start:end] if line.startswith("#") and not ours.match(line)]
    entry += [f"#. {DISMISSED}{name}" for name in unit.dismissed]
    entry += [f"#. {STAMP}{unit.made_from}"] * bool(unit.made_from) + [f'msgid "{key}"']
    if unit.plural_forms:
        entry.append(f'msgid_plural "{key}"')
        entry += [f"msgstr[{number}] {normalize(form, width=0)}" for number, form in enumerate(unit.plural_forms)]
    else:
        entry.append(f"msgstr {normalize(unit.text, width=0)}")
    return [*lines[:start], *"\n".join(entry).split("\n"), *lines[end:]]


def po_header(lang: str) -> list[str]:
    plural = get_plural(lang.replace("-", "_")).plural_forms
    fields = [f"Language: {lang}", "Content-Type: text/plain; charset=utf-8", f"Plural-Forms: {plural}"]
    return ['msgid ""', 'msgstr ""', *(f'"{field}\\n"' for field in fields)]
