"""A card's figures and a game's pictures are drawn from data."""

import re

import pytest

from judge.checker.cards import parse_cards
from judge.checker.declarations import DeclarationError
from judge.games.nemesis.data import CARDS
from judge.library.content_folder import read_content
from judge.library.snapshot import Library
from judge.library.voice import Voice
from judge.wording.typesetting import typeset
from tests.support import in_english

# The rulebook's list of components.
DECK_SIZES = {"events": 20, "attacks": 20, "wounds": 16, "crafted": 12, "intruder-player": 10}


@pytest.mark.parametrize(("deck", "size"), DECK_SIZES.items())
def test_the_copies_add_up_to_the_deck(deck, size):
    assert sum((CARDS[slug]["copies"] or (1,))[0] for slug in CARDS.having("deck", deck)) == size


def test_there_are_90_items_to_find():
    assert sum(CARDS[slug].number("copies") for slug in CARDS.having("deck", "red", "yellow", "green")) == 90


def test_a_page_shows_both_values_and_the_english_name(client):
    page = client.get("/rules/nemesis/cards/lurking?lang=es").text
    assert re.search(r"Pasillo</strong> 4 <em>\(según otra fuente: 3\)</em>", page)
    assert "(Lurking)" in page and "término nuestro" in page


def test_a_character_lists_their_own_cards(client):
    page = client.get("/rules/nemesis/characters/soldier").text
    listed = re.findall(r'href="/rules/nemesis/cards/([\w-]+)" data-tags', page)
    assert len(listed) == 12 and {"assault-rifle", "armor", "full-auto", "search"} <= set(listed)


def test_a_terminal_gets_the_figures_without_the_pictures(judge):
    shown = judge("show", "nemesis/cards/claw", "--lang", "en").out
    assert "Adult · Breeder · Queen" in shown and "pictures" not in shown


def test_only_the_games_own_pictures_are_shown(draft):
    folder = draft.root / "es" / "faro"
    (folder / "pictures").mkdir()
    (folder / "pictures" / "lamp.svg").write_text("<svg/>")
    images = '![la "luz" <b>](faro/pictures/lamp) ![lejos](https://example.org/x.png) ![nada](faro/pictures/none)'
    (folder / "pictured.md").write_text(f"## Dibujos {{#faro/pictured}}\n\n{images}\n", encoding="utf-8")
    library = Library(read_content(draft.root))
    html = typeset(Voice(library, "es"), library.entry("faro/pictured", "es"))
    [image] = re.findall("<img[^>]*>", html)
    assert 'src="data:image/svg+xml;base64,PHN2Zy8+" alt="la &#34;luz&#34; &lt;b&gt;"' in image


@pytest.mark.parametrize(
    ("card", "more", "mistake"),
    [
        ({"cost": 1.5}, {}, "card ace: `cost` must be numbers"),
        ({"cost": "1"}, {}, "without quotes"),
        ({"deck": "Red"}, {}, "in small letters"),
        ({"cost": 1, "differs": {"ammo": 2}}, {}, "names a figure that the card lacks"),
        ({"cost": 1}, {"filters": ["cots"]}, "no card has the figure `cots`"),
    ],
)
def test_a_mistake_in_the_data_is_named(card, more, mistake):
    with pytest.raises(DeclarationError) as refusal:
        parse_cards({"passage": "faro/cards", "card": {"ace": card}, **more})
    assert mistake in in_english(refusal.value)
