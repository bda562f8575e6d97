"""Plain text as Markdown that shows the same words: lists stay lists, and nothing else turns into markup."""

import re
from itertools import groupby

from judge.importing.lines import BOLD, BULLET, CELL, END_BOLD, LETTERED_ITEM, PICTURE_MARK, STEP, unmarked
from judge.library.book_pictures import SCHEME

BOLD_RUN = re.compile(f"{BOLD}([^{BOLD}{END_BOLD}]*){END_BOLD}")


def to_markdown(text: str) -> str:
    runs = groupby(text.split("\n"), key=lambda line: line.startswith(CELL))
    return "\n\n".join(filter(None, (_table(list(run)) if is_table else _prose(list(run)) for is_table, run in runs)))


def _table(lines: list[str]) -> str:
    rows = [[_escape(cell.strip()) for cell in line.split(CELL)[1:]] for line in lines]
    # Cells beyond the first row's would not be shown.
    width = max(map(len, rows))
    head, *body = rows
    return "\n".join(f"| {' | '.join(row)} |" for row in [head + [""] * (width - len(head)), ["---"] * width, *body])


def _prose(lines: list[str]) -> str:
    blocks: list[str] = []
    indents: list[int] = []  # Of the list items that are open.
    previous_marker = ""
    next_steps: dict[int, int] = {}  # By depth, the number that Markdown would show next.
    after_gap = True
    for line in lines:
        if not unmarked(line).strip() and not PICTURE_MARK.search(line):
            after_gap = True
            continue
        indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
        item = STEP.fullmatch(line) or BULLET.fullmatch(line)
        if not item and not after_gap and not LETTERED_ITEM.fullmatch(unmarked(line)):
            blocks[-1] += "  \n" + "    " * len(indents) + _escape(line.strip())
            continue

        while indents and indents[-1] >= indent:
            indents.pop()
        margin = "    " * len(indents)
        step = int(item["number"]) if item and item.re is STEP else None
        expected = next_steps.get(len(indents), step)
        next_steps = {depth: number for depth, number in next_steps.items() if depth < len(indents)}
        # Markdown counts for itself, so a step out of order is written as a paragraph.
        if item and step in (None, expected):
            if step is not None:
                next_steps[len(indents)] = step + 1
            marker = "-" if step is None else f"{step}."
            written = f"{margin}{marker} {_escape(item['text'])}"
            kind = margin + marker[-1]
            if kind == previous_marker and not after_gap:
                blocks[-1] += "\n" + written
            else:
                blocks.append(written)
            # Deeper than this is indentation for its own sake, and would only make the parser recurse.
            if len(indents) < 4:
                indents.append(indent)
            previous_marker = kind
        else:
            blocks.append(margin + _escape(line.strip()))
            previous_marker = ""
        after_gap = False
    return "\n\n".join(blocks)


def _escape(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]|]", r"\\\g<0>", text).replace(END_BOLD + BOLD, "")
    text = PICTURE_MARK.sub(rf"![\g<alt>]({SCHEME}\g<key>)", text)
    text = unmarked(BOLD_RUN.sub(_bold, text)).strip()
    text = re.sub(r"&(?=#|\w+;)", "&amp;", text).replace("<", "&lt;")
    text = re.sub(r"^(\d+)\.(?=\s|$)", r"\1\\.", text)
    text = re.sub(r"^(?:[#>+-]|!(?!\[))", r"\\\g<0>", text)
    return "&#61;" + text[1:] if text.startswith("=") else text


def _bold(run: re.Match[str]) -> str:
    words = run[1].strip()
    return run[1].replace(words, f"**{words}**", 1) if any(map(str.isalnum, words)) else run[1]
