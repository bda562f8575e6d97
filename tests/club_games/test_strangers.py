"""A folder or a file that means harm."""

import os
import stat
import zipfile

import pytest

from judge.club_games.files import LARGEST_UNPACKED, MOST_FILES
from judge.club_games.pictures import unsafe_part
from judge.library.voice import Voice
from tests.support.club_game import GameFolder
from tests.support.desk import text_of

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.parametrize(
    ("members", "refusal"),
    [
        ([("../outside.md", "x")], "La ruta ../outside.md"),
        ([("es\\..\\..\\outside.md", "x")], "La ruta"),
        ([("/outside.md", "x")], "La ruta"),
        ([("C:/outside.md", "x")], "La ruta"),
        ([("es/torre/RULES.md", "x")], "La ruta"),
        ([(link("es/torre/more.md"), "../../../outside.md")], "es un enlace"),
        ([("es/torre/bomb.md", " " * LARGEST_UNPACKED)], "Sin comprimir"),
        ([("es/torre/more.md", "x", zipfile.ZIP_BZIP2)], "zip corriente"),
        ([(f"es/torre/{number}.md", "") for number in range(MOST_FILES)], "1000 archivos"),
        ([("es/faro/game.toml", "")], "un único"),
        ([("es/faro/rules.md", "# x {#faro/x}\n\nx")], "es/faro/rules.md:1: error: este archivo no puede"),
        ([("es/interface.po", 'msgid "nav.search"\nmsgstr "x"')], "interface.po:1: error: este archivo no puede"),
        ([("es/torre/rules.py", "print(1)")], "rules.py:1: error: este archivo no puede"),
        ([("es/torre/table/picture.html", "{{ 1 }}")], "picture.html:1: error: este archivo no puede"),
        ([("klingon/torre/rules.md", "")], "klingon"),
        ([("es/torre/more.md", "# a" + " " * 50_000 + "b")], "more.md:1: error: la línea supera"),
        ([("es/torre/cards.toml", "a = " + "[\n" * 5000)], "cards.toml:5000: error: esta línea no se puede leer"),
        ([("es/torre/cases/more.toml", "#\n" * 200_000)], "more.toml:1: error: el archivo supera"),
        ([("es/torre/more.md", "# a {#torre" + "/a" * 99 + "}")], "more.md:1: error: el identificador"),
        ([("es/torre/pictures/a.svg", SVG.format("\n<script>1</script>"))], "a.svg:2: error: la imagen"),
    ],
)
def test_it_is_refused_and_leaves_nothing(run, game, tmp_path, members, refusal):
    file = tmp_path / "sent.zip"
    file.write_bytes(game.zipped())
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        for member in members:
            archive.writestr(*member)
    done = run("games", "add", file)
    assert done.status == 1 and refusal in done.out + done.err, done
    assert "torre" not in run("games", "list").out and not list(tmp_path.rglob("outside.md"))


def test_a_damaged_file_is_refused(run, game, tmp_path):
    whole = game.zipped()
    for data in (b"", whole[:-30], whole[:60] + b"\xff" * 9 + whole[69:]):
        (tmp_path / "sent.zip").write_bytes(data)
        assert "ni un .zip legible" in run("games", "add", tmp_path / "sent.zip").err


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
@pytest.mark.parametrize("target", ["secret.md", "."])
def test_a_link_in_a_folder_is_not_followed(run, game, tmp_path, target):
    (tmp_path / "secret.md").write_text("# Privado {#torre/private}\n\nx\n")
    (game.inside / "more.md").symlink_to(tmp_path / target)
    assert "es un enlace" in run("games", "add", game).err


def test_a_shipped_game_is_neither_replaced_nor_removed(run, tmp_path):
    for command in (["add", GameFolder(tmp_path / "fake", "faro")], ["remove", "faro"]):
        assert "viene con Judge" in run("games", *command).err


def test_it_changes_nothing_outside_itself(add, game, client):
    game.write("../language.toml", "name = 'Mío'\nfiller = 'lámpara'\n[numbers]\n2 = '(a+)+$'\n")
    game.say({"nav.search": "Secuestrado"})
    header = 'msgid ""\nmsgstr "Plural-Forms: nplurals=999999999999; plural=n/0;\\n"\n'
    game.write("more.po", header + 'msgid "x"\nmsgid_plural "x"\nmsgstr[0] "uno"\nmsgstr[1] "más"\n')
    directory = client.application.extensions["directory"]
    before = directory.library().languages
    assert "language.toml:1: aviso" in add(game)
    assert directory.library().languages == before and "Secuestrado" not in client.get("/games/torre").text
    assert [Voice(directory.library(), "es").say("torre:x", count=count) for count in (1, 2)] == ["uno", "más"]


def test_its_markup_stays_text(add, game, client):
    attack = "<img src=x onerror=alert(1)>"
    game.replace("game.toml", '"Your club"', f'"{attack}"')
    game.replace("messages.po", "El faro", attack)
    game.replace("messages.po", "No se puede encender", attack)
    game.replace("rules.md", "Cada jugador", f"{attack} <javascript:x> ![x](https://example.com/x.png)")
    add(game)
    for path in ("/", "/games/torre", "/rules/torre/setup", "/checks/torre/light?oil=0", "/tables/new/torre"):
        page = client.get(path)
        assert attack in text_of(page) and not any(bad in page.text for bad in (attack, '"javascript:', 'src="http'))


@pytest.mark.parametrize(
    "svg",
    [
        SVG.format('<rect onload="x"/>'),
        SVG.format("<foreignObject/>"),
        SVG.format('<use href="#a"/>'),
        SVG.format('<linearGradient href="https://example.com/a"/>'),
        SVG.format('<rect fill="url(https://example.com/a)"/>'),
        SVG.format("<style>@import 'a';</style>"),
        SVG.format('<script xmlns="http://www.w3.org/1999/xhtml"/>'),
        '<!DOCTYPE svg [<!ENTITY a "b">]>' + SVG.format("&a;"),
        "<html/>",
    ],
)
def test_a_picture_is_only_a_drawing(svg):
    assert unsafe_part(svg)


def test_a_drawing_is_shown(add, game, client):
    game.write("pictures/lamp.svg", '<?xml version="1.0"?>' + SVG.format('<circle r="4" fill="url(#glow)"/>'))
    game.replace("rules.md", "Cada jugador", "![lámpara](torre/pictures/lamp) Cada jugador")
    add(game)
    assert 'src="data:image/svg+xml;base64,' in client.get("/rules/torre/setup").text
