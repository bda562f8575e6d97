import random
import re
from contextlib import suppress

import pytest

from judge.errors import UserError
from judge.importing.pieces import LONGEST_PASSAGE
from judge.library.markup import to_html, to_plain
from tests.support.books import SPANISH, column, parse, pdf

pytestmark = pytest.mark.slow

TEXT = ["", "", "1.2 {}", "1.3 A {}.", "{}.", "- {}", "    {}", "3. {}", "# {}", "{}", "第２章 {}", "{} " + "y " * 25]
LONG = ["{} " + "y " * LONGEST_PASSAGE]
SHAPES = {
    "a.txt": TEXT + LONG,
    "a.md": [*TEXT, *LONG, "> {}", "**{}**", "| {} | b |\n|---|---|", "```", "## 2.1 {}", "### {}"],
    "a.html": [
        *TEXT,
        *LONG,
        *(
            f"<{end}{tag}>{{}}"
            for tag in ["p", "b", "h1", "h3", "ol", "li", "table", "tr", "td", "pre", "br"]
            for end in ("", "/")
        ),
    ],
    "a.pdf": [shape for shape in TEXT if shape.isascii()],
}
SCRAPS = [
    *"\n\n\n\f\t -*_#>|`[]()!\\&;:.．・。あ漢ñ１²①1\xad\u3000\u0301",
    *[
        "\n\n",
        "1.2 ",
        "3. ",
        "第十章",
        "<b>",
        "</b>",
        "<h2>",
        "<td rowspan=9>",
        "<tr>",
        "<li>",
        "<![",
        "<!--",
        "&#1;",
        "&#2;",
    ],
    *[
        "<pre>",
        "<script>",
        "</",
        "<img src=x onerror=x alt=",
        "](javascript:x)",
        "**",
        "!!! reading",
        "    ",
        "&#xD800;",
    ],
]


@pytest.mark.parametrize("name", SHAPES)
def test_no_word_is_lost(name):
    chance = random.Random(3)
    for _ in range(80):
        lines = ["start.", *(chance.choice(SHAPES[name]).format(f"word{number}x") for number in range(15))]
        book = parse(pdf([column(lines)]) if name == "a.pdf" else "\n".join(lines), name)
        texts = [to_plain(section.text) for section in book.sections]
        kept = " ".join([book.title, *(section.title for section in book.sections), *texts])
        assert set(re.findall(r"word\d+x", kept)) == set(re.findall(r"word\d+x", " ".join(lines))), lines
        assert all(len(text) <= LONGEST_PASSAGE for text in texts)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_any_text_is_refused_or_gives_passages_without_markup_of_its_own(name):
    chance = random.Random(5)
    for _ in range(300):
        text = "".join(chance.choices(SCRAPS, k=chance.randrange(40)))
        with suppress(UserError):
            sections = parse(text, name).sections
            assert sections, text
            for section in sections:
                assert section.title and not re.search("[\0-\x08]", section.title + section.text), text
                assert not re.search(r"<(a|div|code|em|blockquote|hr)\b", to_html(section.text)), text


def test_a_damaged_pdf_is_refused_or_read():
    chance = random.Random(7)
    whole = pdf([column(["#1.1 Faro", text]) for text in SPANISH.values()], pageCompression=0)
    for _ in range(150):
        data = bytearray(whole)
        for _ in range(chance.randrange(1, 30)):
            data[chance.randrange(len(data))] = chance.randrange(256)
        with suppress(UserError):
            assert parse(bytes(data), "a.pdf").sections
