import pytest

from tests.support.books import parse
from tests.support.desk import text_of

RULES = """Lighthouse

Contents
Lamps ........ 2
Oil ........ 2
Horns ........ 3
Keepers ........ 4

Components
• 4 brass lamps
• 12 oil cans
• 2 horns

第2章 Night

2.1 Lamps
2.1.1 This costs one coin.
2.1.1b A lit one scares 3¹ gulls.

2.2 Horns
2.2.1 This costs two coins.

Article 2. Keepers
Before dusk a keeper with an empty hand may pay the harbour master and take oil cans from the shed.

Chapter IV. Dawn
If two keepers are tied, the elder is the winner.
"""


@pytest.fixture
def found(desk):
    desk.directory.books.add([parse(RULES, lang="en")], "faro")

    def search(query):
        results = desk.client.get("/api/search", query_string={"q": query, "game": "faro"}).json["results"]
        return [" ".join(filter(None, [result["number"], result["title"]])) for result in results]

    return search


def test_the_rule_comes_before_its_heading_the_contents_and_the_components(found):
    assert found("horns cost")[0] == "2.2.1 This costs two coins."
    assert found("how do I get oil cans")[0] == "2 Keepers"
    assert found("components")[0] == "Components"
    assert found("same score")[0] == "IV Dawn"


def test_each_kind_of_number_finds_its_section(found):
    firsts = [found(query)[0].split()[:2] for query in ("2.1.1b", "2.2", "artículo 2", "第二章", "IV", "chapter iv")]
    assert firsts == [
        ["2.1.1b", "A"],
        ["2.2", "Horns"],
        ["2", "Keepers"],
        ["2", "Night"],
        ["IV", "Dawn"],
        ["IV", "Dawn"],
    ]
    assert found("31 ") == []


def test_a_result_and_its_page_show_the_sections_above(found, desk):
    results = desk.client.get("/search?q=horns+cost&game=faro")
    assert "Lighthouse › 2 Night › 2.2 Horns 2.2.1 This" in text_of(results)
    assert "Lighthouse › 2 Night › 2.2 Horns" in desk.read(f"/rules/{desk.found('horns cost')[0]}")


def test_a_question_word_of_the_books_language_is_no_slip(desk):
    desk.directory.books.add([parse("1.1 Pêche\nVous pouvez pêcher à tout moment.", lang="fr")], "faro")
    answer = desk.client.get("/api/search", query_string={"q": "comment pêcher"}).json
    assert answer["corrected"] is None and answer["results"][0]["title"] == "Pêche"
