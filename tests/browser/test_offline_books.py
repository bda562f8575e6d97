import pytest

from judge.offline.bundle import build_bundle
from tests.browser.test_offline import DAY, RANK
from tests.search.test_books import RULES
from tests.support import GAMES
from tests.support.books import parse

QUERIES = ["horns cost", "oil cans", "components", "same score", "2.1.1b", "2.2", "article 2", "chapter 2", "IV"]


def test_a_book_is_searched_and_read_as_on_the_server(desk, phone, tmp_path):
    desk.directory.books.add([parse(RULES, lang="en")], "faro")
    (tmp_path / "judge.html").write_bytes(build_bundle(desk.directory.library(), GAMES, DAY, with_books=True))
    page = phone("en")
    page.goto(f"{(tmp_path / 'judge.html').as_uri()}#/search?q=horns+cost")
    assert "2 Night › 2.2 Horns" in page.locator(".result").first.inner_text()
    for typed, offline in zip(QUERIES, page.evaluate(RANK, QUERIES), strict=True):
        online = {hit.unit.id: hit.score for hit in desk.directory.index.engine().search(typed).hits[:3]}
        assert online and {hit["id"]: hit["score"] for hit in offline[:3]} == pytest.approx(online, rel=0.001), typed
