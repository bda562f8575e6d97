import html
import re

from tests.support.books import parse
from tests.support.desk import text_of


def test_a_book_has_a_contents_page_and_is_read_a_section_at_a_time(desk):
    sizes = {1: 2, 2: 40, 3: 2}
    chapters = (
        f"## {chapter}. Tema\n"
        + "".join(f"### {chapter}.{n} Regla\nR{chapter}x{n} {'mar ' * 90}\n" for n in range(size))
        for chapter, size in sizes.items()
    )
    desk.directory.books.add([parse("".join(chapters), "faro.md")], "faro")
    contents = desk.client.get("/books/faro/book-1")
    assert "1 Tema 1.0 Regla 1.1 Regla 2 Tema" in text_of(contents) and "R1x0" not in contents.text

    pages, link = [], re.search(r'href="([^"#]*\?at=\d+)', contents.text)
    while link:
        page = desk.client.get(html.unescape(link[1]))
        pages.append(re.findall(r"R\dx\d+", page.text))
        link = re.search(r'rel="next" href="([^"]*)"', page.text)
    assert [rule for page in pages for rule in page] == [f"R{c}x{n}" for c, size in sizes.items() for n in range(size)]
    assert pages[0] == ["R1x0", "R1x1"] and len(pages) > 3
    assert desk.client.get("/books/faro/book-1?at=999").status_code == 404
