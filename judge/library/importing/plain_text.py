"""Plain text as Markdown that shows the same words: lists stay lists, and nothing else turns into markup."""

import re

BULLET = re.compile(r"(?P<indent>\s*)(?:[•・●○■◆▪‣◦]\s*|[-*+–]\s+)(?P<text>\S.*)")
STEP = re.compile(r"(?P<indent>\s*)(?P<number>\d{1,3})(?:[.)]\s+|[．）]\s*(?!\d))(?P<text>\S.*)")


def to_markdown(text: str) -> str:
    blocks: list[str] = []
    indents: list[int] = []  # Of the list items that are open.
    previous_marker = ""
    after_gap = True
    for line in text.split("\n"):
        if not line.strip():
            after_gap = True
            continue
        indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
        item = STEP.fullmatch(line) or BULLET.fullmatch(line)
        if not item and not after_gap:
            blocks[-1] += "  \n" + "    " * len(indents) + _escape(line.strip())
            continue

        while indents and indents[-1] >= indent:
            indents.pop()
        margin = "    " * len(indents)
        if item:
            marker = f"{int(item['number'])}." if item.re is STEP else "-"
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
    text = re.sub(r"[\\`*_\[\]|]", r"\\\g<0>", text)
    text = re.sub(r"&(?=#?\w+;)", "&amp;", text).replace("<", "&lt;")
    text = re.sub(r"^(\d+)\.(?=\s)", r"\1\\.", text)
    return re.sub(r"^=", "&#61;", re.sub(r"^[#>+!-]", r"\\\g<0>", text))
