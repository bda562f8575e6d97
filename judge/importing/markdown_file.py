"""Reads Markdown as other programs write it (CommonMark, with tables), by way of HTML."""

import re
from html import escape
from itertools import pairwise

from markdown_it import MarkdownIt

from judge.importing import headings
from judge.importing.html_file import read_html
from judge.importing.lines import BULLET, LETTERED_ITEM, Document, Report

DEEPEST = 40
FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\w[\w-]*:.{0,5000}?)\n---[ \t]*\n", re.DOTALL)
FIELD = re.compile(r"^(title|lang):(.*)", re.MULTILINE)
HEADING_ID = re.compile(r"\{#[\w/:.-]+\}[ \t]*$", re.MULTILINE)
NOTE = re.compile(r"^\[\^([^\[\]\s<&]{1,40})\]:[ \t]*(.*(?:\n(?: {2,}|\t)\S.*)*)", re.MULTILINE)
NOTE_MARK = re.compile(r"\[\^([^\[\]\s<&]{1,40})\]")
NUMBER_SIGN = re.compile(r"^#(?= (?:of|de) )", re.MULTILINE)


def read_markdown(text: str, report: Report) -> Document:
    fields = {}
    if front := FRONT_MATTER.match(text):
        text = text[front.end() :]
        fields = {name: value.strip(" \"'") for name, value in FIELD.findall(front[1])}
    parser = MarkdownIt("commonmark", {"maxNesting": DEEPEST}).enable(["table", "strikethrough"])
    html = _to_html(_with_notes(NUMBER_SIGN.sub(r"\\#", HEADING_ID.sub("", text))), parser)
    document = read_html(html, report, keep_unknown_tags=True)
    return document._replace(title=fields.get("title", ""), lang=fields.get("lang", ""))


def _with_notes(text: str) -> str:
    """Each footnote goes after the paragraph that first cites it. At the end it would be part of the last rule."""
    notes: dict[str, str] = {}
    for name, note in NOTE.findall(text):
        notes[name] = " ".join([notes.get(name, ""), *note.split()]).strip()
    if not notes:
        return text
    marks = {name: f"<sup>{name if name.isdecimal() else count}</sup>" for count, name in enumerate(notes, 1)}
    blocks = []
    for block in re.split(r"\n\n|\n(?=#)", NOTE.sub("", text)):
        blocks.append(NOTE_MARK.sub(lambda cited: marks.get(cited[1], cited[0]), block))
        blocks += [f"{marks[name]} {notes.pop(name)}" for name in NOTE_MARK.findall(block) if name in notes]
    return "\n\n".join([*blocks, *(f"{marks[name]} {note}" for name, note in notes.items())])


def _to_html(text: str, parser: MarkdownIt, *, is_indented: bool = False) -> str:
    tokens = parser.parse(text)
    if any(token.level >= DEEPEST - 1 for token in tokens):
        # The parser drops whatever lies deeper.
        return f"<pre>{escape(text)}</pre>"
    for token in tokens:
        if token.type == "code_block" and not is_indented:
            # In a rulebook, what is indented is a note or a tab, not code.
            token.type, token.content = "html_block", _to_html(token.content, parser, is_indented=True)
        for child, after in pairwise(token.children or []):
            # Authors type `・` lists and numbered rules line by line, though Markdown runs such lines together.
            if child.type == "softbreak" and _opens_line(after.content):
                child.type = "hardbreak"
    return str(parser.renderer.render(tokens, parser.options, {}))


def _opens_line(text: str) -> bool:
    found = headings.numbered(text)
    return bool(BULLET.fullmatch(text) or LETTERED_ITEM.fullmatch(text) or (found and not found[1][0].islower()))
