"""What is read from a sentence, with a made-up game and cues of the tests' own."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from judge.checker import YES_NO, Fact, Question, Verdict, roll
from judge.library.content_folder import Content
from judge.library.snapshot import Library
from judge.library.units import Game, Unit
from judge.sentences.people import Company, stated_roles
from judge.sentences.phrasebook import Phrasebook
from judge.sentences.statements import find_facts, stated_facts
from judge.tabletop import PLAYER, seat

FOG, LIT = Fact("fog", YES_NO), Fact("lit", YES_NO)
OIL, SHIPS = Fact("oil", (0, 1, 2, 3)), Fact("ships", (0, 1, 2, 3))
BOAT = Fact("boat", ("raft", "big-raft"))
QUESTION = Question(
    "faro/signal",
    (FOG, LIT, OIL, SHIPS, BOAT, roll("dice", 2)),
    {"seen": "yes"},
    lambda situation: Verdict("seen"),
    (),
    contradiction=lambda situation: "dry" if situation[LIT] and not situation[OIL] else None,
)
MESSAGES = {
    "es": {
        "words.cues": """
            1: un, una
            2: dos
            article: un, una
            small: el, la, de, hay, está
            break: y, pero
            not-before: no, sin
            harmless: no puedo
            hedge: creo, no sé si
            other-time: ayer, quedaban
            other-person: el vecino
            self: yo, me""",
        "faro:words.cues": "fog: niebla, bruma\n@raft: almadía",
        "faro:signal.boat.is.raft": "Balsa (pequeña)",
        "faro:signal.boat.is.big-raft": "Balsa grande",
        "faro:signal.cues": """
            fog=yes: {fog} → Hay niebla
            fog=unknown: disipó * {fog} → Se disipó la niebla
            lit=yes: lámpara encendida | encendí * ayer → La lámpara está encendida
            oil=2: # aceite | quedan # → Quedan 2
            ships=2: # barcos | veo # | quedan # barcos → Veo dos
            boat=raft: @ → Viene una balsa
            dice=7: saco # | saco # y # → Saco 7
            about.keeper=Ana: @ avisa → Ana avisa
            about.sailor=Ana: avisa a @ → Avisa a Ana""",
    },
    "ja": {
        "words.cues": "2: 二、ふた\nsmall: は、が、て、い、で\nbreak: けど\nnot-after: ない、ません\nhedge: かも",
        "faro:signal.boat.is.raft": "ラフト",
        "faro:signal.cues": "fog=yes: 霧 出 → 霧が出た\nships=2：＃隻 → ２隻\nboat=raft: @ → ラフト",
    },
}


@pytest.fixture(scope="module")
def library():
    content = Content(Path(), games={"faro": Game("faro", "es")})
    for lang, messages in MESSAGES.items():
        for key, text in messages.items():
            content.units[key, lang] = Unit(key, "message", "faro" if ":" in key else "", lang, text)
    return Library(content)


def read(library, text, lang="es"):
    book = Phrasebook(library, "faro", lang)
    sentence = book.sentence(text)
    return stated_facts(QUESTION, sentence, find_facts(book, QUESTION, sentence))


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("Hay BRUMA y veo dos barcos", {"fog": True, "ships": 2}),
        ("la lampara esta encendida", {"lit": True}),
        ("hay un barco", {"ships": 1}),
        ("saco un 9", {"dice": 9}),
        ("veo un faro", {}),
        ("saco 3 y 4", {"dice": 7}),
        ("saco 7 y 2 barcos", {"dice": 7, "ships": 2}),
        ("saco 2d6", {}),
        ("veo 9 barcos", {}),
        ("viene una balsa grande", {"boat": "big-raft"}),
        ("viene una almadia", {"boat": "raft"}),
        # Negation
        ("no hay niebla", {"fog": False}),
        ("la lámpara no está encendida", {"lit": False}),
        ("no viene balsa", {}),
        ("no parece haber niebla", {}),
        ("no puedo, hay niebla", {"fog": True}),
        ("no puedo con niebla", {"fog": True}),
        ("sin faro pero hay niebla", {"fog": True}),
        # Doubt, other times and other people
        ("creo que hay niebla, veo 2", {"ships": 2}),
        ("hay niebla, creo", {}),
        ("no sé si hay niebla", {}),
        ("quedaban 2 y veo 1", {"ships": 1}),
        ("la encendí ayer", {"lit": True}),
        ("el vecino tiene 3 de aceite", {}),
        ("se disipó la niebla", {}),
        # Conflicts
        ("quedan 2 barcos", {"ships": 2}),
        ("veo 1 y luego 2 barcos", {}),
        ("lámpara encendida, 0 de aceite y niebla", {"fog": True}),
    ],
)
def test_spanish(library, text, facts):
    assert {name: statement.value for name, statement in read(library, text).items()} == facts


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("霧が出ていて二隻いる", {"fog": True, "ships": 2}),
        ("霧は出ていません", {"fog": False}),
        ("霧が出てるかもだけどﾗﾌﾄで行く", {"boat": "raft"}),
        ("ドラフトの順番", {}),
    ],
)
def test_japanese(library, text, facts):
    assert {name: statement.value for name, statement in read(library, text, "ja").items()} == facts


def test_each_fact_quotes_its_words_as_they_were_typed(library):
    stated = read(library, "Uf: NO hay   Niebla, ¿y si veo Dos?")
    assert (stated["fog"].words, stated["ships"].words) == ("NO hay   Niebla", "veo Dos")
    assert read(library, "あ、霧が出ていて困る", "ja")["fog"].words == "霧が出ていて"


@pytest.mark.parametrize(
    ("roles", "text", "own_seat", "about"),
    [
        ([PLAYER], "¿ve algo josé luis?", "", {"player": "p2"}),
        ([PLAYER], "Ana empuja a José Luis", "", {}),
        ([PLAYER], "Ana me empuja", "", {}),
        ([PLAYER], "yo veo 2", "p2", {"player": "p2"}),
        ([PLAYER], "yo veo 2", "", {}),
        ([seat("keeper"), seat("sailor")], "José Luis avisa a Ana", "", {"keeper": "p2", "sailor": "p1"}),
        ([seat("keeper"), seat("sailor")], "Ana avisa a Ana", "", {}),
        ([seat("keeper"), seat("sailor")], "Ana mira", "", {}),
    ],
)
def test_names_pick_who_is_meant(library, roles, text, own_seat, about):
    book, company = Phrasebook(library, "faro", "es"), Company({"p1": "Ana", "p2": "José Luis"}, own_seat)
    stated = stated_roles(book, QUESTION, roles, book.sentence(text), company)
    assert {role: statement.value for role, statement in stated.items()} == about


def test_a_draft_replaces_the_saved_cues(library):
    draft = replace(library.source("faro:signal.cues"), text="fog=yes: calima → Hay calima")
    book = Phrasebook(library, "faro", "es", draft)
    assert [find.fact for find in find_facts(book, QUESTION, book.sentence("calima y 2 barcos"))] == [FOG]


@pytest.mark.parametrize("lang", MESSAGES)
def test_any_jumble_gives_only_valid_facts_and_words_that_are_in_it(library, lang):
    pieces = [
        "no",
        "y",
        ",",
        "veo",
        "saco",
        "2",
        "un",
        "9" * 20,
        "niebla",
        "ない",
        "ﾗﾌﾄ",
        "d6",
        *"²½㍉霧出二隻\u0301\0'",
    ]
    dice, filled = random.Random(1), 0
    for _ in range(300):
        text = "".join(dice.choice(pieces) + dice.choice(["", " "]) for _ in range(12))
        for name, statement in read(library, text, lang).items():
            assert QUESTION.fact(name).accepts(statement.value) and statement.words and statement.words in text
            filled += 1
    assert filled
