"""The stages of reading a PDF, in order."""

from collections import defaultdict

from judge.errors import UserError
from judge.importing.lines import CELL, PICTURE_MARK, Document, Line, Report, unmarked
from judge.importing.originals import Originals
from judge.importing.pdf.boxes import doubt_loose_ends, doubt_resumed_lists, with_boxes_last
from judge.importing.pdf.order import put_in_order
from judge.importing.pdf.pages import read_pages
from judge.importing.pdf.paragraphs import find_body, read_paragraphs
from judge.importing.pdf.run_ins import with_run_ins_apart
from judge.importing.pdf.running_lines import remove_running_lines
from judge.importing.pdf.titles import book_title, drop_false_tags, find_headings
from judge.importing.pictures import Album


def read_pdf(name: str, data: bytes, report: Report) -> Document:
    album = Album()
    pages, lang = read_pages(name, data, album, report)
    drop_false_tags(pages)
    body = find_body(pages)
    # A scanner may stamp each page with its name or a number.
    remove_running_lines(pages, body)
    blank = tuple(page.number for page in pages if not any(char.isalpha() for one in page.lines for char in one.words))
    if len(blank) >= 0.9 * len(pages):
        raise UserError("error.file-scanned", file=name)
    for page in pages:
        put_in_order(page, body)
        page.lines = with_run_ins_apart(page.lines, body)
    placed = with_boxes_last(find_headings(pages, body), body)
    doubt_loose_ends(placed)
    doubt_resumed_lists(placed)
    lines = read_paragraphs(placed, body)

    doubts = {page.number: tuple(sorted(page.doubts)) for page in pages if page.doubts}
    shown = {mark["key"] for line in lines for mark in PICTURE_MARK.finditer(line.text)}
    pictures = {key: picture for key, picture in album.pictures.items() if key in shown}
    readings = _readings([line for line in lines if line.page in doubts])
    originals = Originals(data, tuple(page.label for page in pages), doubts, readings, pictures, album.left_out)
    return Document(lines, book_title(placed), lang, pages_without_text=blank, originals=originals)


def _readings(lines: list[Line]) -> dict[int, tuple[tuple[str, bool], ...]]:
    found = defaultdict(list)
    for line in lines:
        if text := unmarked(line.text.removeprefix(CELL).replace(CELL, " | ")).strip():
            found[line.page].append((text, line.level > 0))
    return {page: tuple(paragraphs) for page, paragraphs in found.items()}
