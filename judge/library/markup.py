"""The Markdown dialect of passages."""

import html
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element

import nh3
from markdown import Markdown
from markdown.treeprocessors import Treeprocessor

from judge.library.book_pictures import SCHEME
from judge.library.bounded_cache import memoized

ABSENT = "absent"
"""The link target for a section that we do not have."""
NOTE_KINDS = ("differs", "reading", "second-hand", "missing", "flow")

LINK = re.compile(r"(?<!\\)\[(?P<label>[^\[\]]*)\]\((?P<target>[^()\s]*)\)")
NOTE = re.compile(r'^!!! (?P<kind>\S+)(?: "(?P<title>.*)")?', re.MULTILINE)

TAGS = {"a", "blockquote", "br", "code", "div", "em", "hr", "li", "ol", "p", "pre", "span", "strong", "ul"}
TABLE_TAGS = {"table", "tbody", "td", "th", "thead", "tr"}
ATTRIBUTES = {"a": {"href", "class"}, "ol": {"start"}} | {tag: {"class"} for tag in ("div", "li", "p", "span")}
TABLE_ATTRIBUTES = {"table": {"class"}, "td": {"data-label"}, "th": {"scope"}}

# The parser's time grows with the square of each of these.
DEEPEST = 24
MOST_LINKS = 100
"""In one paragraph, list or table."""
MOST_CELLS = 5000

LONGEST_LABEL = 40
# In sanitised HTML.
TABLE = re.compile(r"<table.*?</table>", re.DOTALL)
CELL = re.compile(r"<t[hd]>(.*?)</t[hd]>", re.DOTALL)

BLANK_LINE = re.compile(r"\n *\n")
TOO_DEEP = re.compile(rf"^(?> {{4}}| {{0,3}}(?:> ?|[-*+] |\d+\. )){{{DEEPEST + 1}}}", re.MULTILINE)


class _Decorator(Treeprocessor):
    def __init__(self, decorate: Callable[[Element], None]) -> None:
        self._decorate = decorate

    def run(self, root: Element) -> None:
        self._decorate(root)


def to_html(text: str, decorate: Callable[[Element], None] | None = None) -> str:
    """Sanitised HTML. `decorate` may change the tree first. A text beyond the limits is shown without formatting."""
    if not is_too_complex(text):
        # Inline marks nest too, in more ways than are worth counting.
        with suppress(RecursionError):
            return _convert(text, decorate)
    return "".join(f"<p>{html.escape(block)}</p>" for block in _blocks(LINK.sub(r"\g<label>", text)))


def is_too_complex(text: str) -> bool:
    cells = 0
    for block in _blocks(text):
        # Short rows are filled up to the width of the widest.
        cells += max(line.count("|") for line in block.split("\n")) * block.count("\n")
        if TOO_DEEP.search(block) or re.sub(r"\\.", "", block).count("[") > MOST_LINKS:
            return True
    return cells > MOST_CELLS


def _blocks(text: str) -> list[str]:
    lines = re.sub(r"\r\n?", "\n", re.sub("[\x02\x03]", "", text)).expandtabs(4)
    return [block.strip("\n") for block in BLANK_LINE.split(lines) if block.strip()]


def _convert(text: str, decorate: Callable[[Element], None] | None) -> str:
    # A Markdown object keeps state between calls, so threads cannot share one.
    markdown = Markdown(extensions=["admonition", "sane_lists", "tables"])
    markdown.preprocessors.deregister("html_block")
    markdown.inlinePatterns.deregister("html")
    if decorate:
        # After inline markup is parsed (20), and before escapes are undone (0).
        markdown.treeprocessors.register(_Decorator(decorate), "decorate", 5)
    return nh3.clean(
        markdown.convert(text),
        tags=TAGS | TABLE_TAGS,
        attributes=ATTRIBUTES | TABLE_ATTRIBUTES,
        # A wide table scrolls, which a keyboard must be able to do too.
        set_tag_attribute_values={"table": {"tabindex": "0"}},
        url_schemes={"http", "https"},
        link_rel=None,
    )


@memoized(megabytes=8)
def to_plain(text: str) -> str:
    return _without_tags(to_html(text))


def to_running_text(text: str) -> str:
    """Plain, with each cell of a table after the name of its column: without the grid, it would be a row of digits."""
    return _without_tags(TABLE.sub(_spell_out, to_html(text))) if "|" in text else to_plain(text)


def _spell_out(table: re.Match[str]) -> str:
    names, *rows = (CELL.findall(row) for row in table[0].split("</tr>")[:-1])
    labels = [f"{name}: " if 0 < len(_without_tags(name)) <= LONGEST_LABEL else "" for name in names]
    lines = (" · ".join(label + cell for label, cell in zip(labels, row, strict=False) if cell) for row in rows)
    # A name that is too long to repeat is said once.
    once = " · ".join(name for name, label in zip(names, labels, strict=True) if name and not label)
    return "; ".join(filter(None, [once, *(line.rstrip(".。") for line in lines)])) + "."


def _without_tags(markup: str) -> str:
    return " ".join(html.unescape(nh3.clean(markup, tags=set())).split())


def links(text: str) -> Iterator[tuple[int, str]]:
    """Each cross-reference's line (from 0) and target."""
    for link in LINK.finditer(text):
        if not is_external(link["target"]) and link["target"] != ABSENT and not link["target"].startswith(SCHEME):
            yield text.count("\n", 0, link.start()), link["target"]


def is_external(target: str) -> bool:
    return target.startswith(("https://", "http://"))


def literal(text: str) -> str:
    """Markdown that shows this plain text, such as a message, as it is."""
    return re.sub(r"[\\`*_\[\]|]", r"\\\g<0>", " ".join(text.replace("&", "&amp;").split()))


def is_opening_of(title: str, text: str) -> bool:
    """Whether the title is only the text's first words, as that of an imported passage without a heading is."""
    opening = html.unescape(LINK.sub(r"\g<label>", text[: 20 * len(title) + 200]))
    title_letters, letters = ("".join(filter(str.isalpha, each)) for each in (title, opening))
    return bool(text) and (letters.startswith(title_letters) if title.endswith("…") else letters == title_letters)
