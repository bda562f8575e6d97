"""What `judge games check` tells an author."""

import re
import shlex
import shutil

import pytest

from judge.checker import effort
from judge.checker.answers import Answers
from judge.checker.deciding import decide
from judge.club_games.files import read_path
from judge.club_games.reading import read_game
from tests.support import ROOT

QUESTION, CASES = "questions/light.toml", "cases/light.toml"


def test_the_example_in_the_docs_is_whole_and_runs(judge, tmp_path, monkeypatch, draft):
    page = (ROOT / "docs" / "add-a-game.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    commands = re.search(r"```sh\n(.*?)```", page, re.DOTALL)[1].splitlines()
    monkeypatch.setattr("judge.paths.CONTENT", draft.root)
    runs = [judge(*shlex.split(command)[1:]) for command in commands]
    assert [done.status for done in runs] == [0] * 5 and "The lamp can be lit" in runs[3].out
    shown = re.findall(r"^`lighthouse/(\S+)`\n\n```\w+\n(.*?)```", page, re.DOTALL | re.MULTILINE)
    assert {path: text.encode() for path, text in shown} == read_path(tmp_path / "lighthouse.zip")


@pytest.mark.parametrize("lang", ["es", "ja", "en", "pt-BR"])
def test_a_new_game_has_no_fault(run, tmp_path, lang):
    assert run("games", "new", tmp_path / "new", "--slug", "mine", "--lang", lang).status == 0
    done = run("games", "check", tmp_path / "new")
    assert done.status == 0 and "Errores: 0. Avisos: 0" in done.out and "Casos ejecutados: 4" in done.out


def test_a_new_game_overwrites_nothing(run, game):
    before = read_path(game.root)
    assert run("games", "new", game, "--slug", "torre", "--lang", "ja").status == 1
    assert read_path(game.root) == before


@pytest.mark.parametrize(
    ("file", "right", "wrong", "fault"),
    [
        ("game.toml", '"1.0"', "1", "game.toml:1: error: `version` debe ser un texto"),
        ("game.toml", 'licence = "Not stated"', "", "game.toml:1: error: falta `licence`"),
        ("game.toml", "to = 6", "to = 60", "game.toml:4: error: `players` debe estar entre 1 y 12"),
        ("game.toml", "rulebook = {}", 'rulebook = { url = "javascript:x" }', "game.toml:1: error: cada documento"),
        ("game.toml", "players", 'outside = "torre/setup"\nplayers', "game.toml:4: error: `outside` no es ninguno"),
        ("facts.toml", "to = 3,", "to = 3", "facts.toml:2: error: esta línea no se puede leer"),
        ("facts.toml", '"table"', '"table", secret = true', "facts.toml:1: error: una mesa solo guarda en secreto"),
        ("facts.toml", "oil =", "lang = {}\noil =", "facts.toml:2: error: el nombre `lang` ya significa"),
        ("facts.toml", "oil =", 'gold = { per = "player" }\noil =', "facts.toml:2: error: falta el mensaje torre:fact"),
        (QUESTION, "when = { storm", "wehn = { storm", "light.toml:13: error: `wehn` no es ninguno"),
        (QUESTION, "oil = 0", "oil = 9", "light.toml:7: error: `oil` nunca vale 9"),
        (QUESTION, "turn/storm", "turn/gale", "light.toml:15: error: se cita torre/turn/gale"),
        (QUESTION, "torre/turn/storm", "faro/lamp", "light.toml:15: error: se cita faro/lamp"),
        (QUESTION, '"no" }', '"no", late = "info" }', "light.toml:4: error: ninguna situación lleva al resultado"),
        (QUESTION, 'step = "smuggler"', 'step = "spy"', "light.toml:14: error: falta el mensaje torre:light.step.spy"),
        (QUESTION, 'numbers = ["oil"]', "", "messages.po:49: error: nada rellena $oil"),
        (QUESTION, 'moment = "turn"', "", "light.toml:1: error: la pregunta no tiene `moment`"),
        (QUESTION, 'step = "no-oil"', 'step = "no-oil"\nnext = "buy"', "light.toml:9: error: no existe la pregunta"),
        (QUESTION, '"no-oil"', '"no-oil"\nnext = "light"\ncarry = { oil = 7 }', "light.toml:9: error: torre/light no"),
        (QUESTION, '"no" }', '"no" }\n[fact]\noil = { dice = 1 }', "light.toml:9: error: `oil` nunca vale 0"),
        (QUESTION, '"no" }', '"no" }\n[fact]\nstorm = {}', "light.toml:6: error: `storm` se declara de otro modo"),
        (CASES, '"allowed"', '"forbidden"', "cases/light.toml:7: error: el caso espera que `outcome` sea forbidden"),
        (CASES, "oil=2 storm=no", "oil=2", "cases/light.toml:6: error: estos datos no bastan"),
        (CASES, "oil=0", "oil=7", "cases/light.toml:2: error: "),
        (CASES, "turn/storm", "setup", "cases/light.toml:16: error: el caso espera que `cites`"),
        ("rules.md", "(torre/turn/lamp)", "(torre/lamp)", "rules.md:23: error: se cita torre/lamp"),
        ("rules.md", "{#torre/setup}", "{#faro/lamp}", "rules.md:1: error: el título necesita"),
        ("rules.md", "{#torre/setup}", "{#torre/book-1/1}", "rules.md:1: error: el nombre `torre/book-1/1`"),
        ("rules.md", "Cada jugador", "\x1b[2J", "rules.md:1: error: el texto contiene caracteres de control"),
        ("messages.po", 'msgstr "El faro"', 'msgstr "El faro', "error: el texto de esta línea debe ir entero"),
        ("messages.po", "Tengo 2", "Tengo 3", "messages.po:52: error: el ejemplo no da"),
    ],
)
def test_a_fault_has_its_file_and_line_and_adds_nothing(run, game, file, right, wrong, fault):
    game.replace(file, right, wrong)
    done = run("games", "add", game)
    assert done.status == 1 and fault in done.out, done.out
    assert "torre" not in run("games", "list").out


def test_faults_are_told_in_the_readers_language(run, game):
    game.replace(QUESTION, "oil = 0", "oil = 9")
    assert "`oil` が 9 になることはありません" in run("games", "check", game, "--lang", "ja").out


def test_a_translation_may_be_partial_and_is_stamped(run, game):
    game.write("../../ja/torre/rules.md", "# 準備 {#torre/setup}\n\n油を3個と役割カードを受け取ります。\n")
    before = run("games", "check", game)
    assert before.status == 0 and "judge games stamp" in before.out and "torre/turn/lamp" in before.out
    assert run("games", "stamp", game).status == 0
    assert "judge games stamp" not in run("games", "check", game).out


def test_files_that_windows_saved_and_zipped_read_alike(run, game, tmp_path):
    plain = read_game(read_path(game.root))
    for file in game.root.rglob("*.*"):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    game.write(".DS_Store", "x")
    archive = shutil.make_archive(tmp_path / "sent", "zip", tmp_path, "torre")
    assert run("games", "check", archive).status == 0
    again = read_game(read_path(tmp_path / "sent.zip"))
    assert [unit.digest for unit in again.content.units.values()] == [
        one.digest for one in plain.content.units.values()
    ]


def with_question(game, facts, body):
    game.write(
        "questions/big.toml",
        f'moment = "turn"\npassages = []\nfacts = {list(facts)}\noutcomes = {{ a = "yes", b = "no" }}\n[fact]\n'
        + "".join(f"{name} = {declared}\n" for name, declared in facts.items())
        + f'{body}\nstep = "s"\ncites = ["torre/setup"]\noutcome = "a"\n'
        + '[[row]]\nstep = "s"\ncites = ["torre/setup"]\noutcome = "b"\n',
    )


def total_of(names):
    return f"[derived]\ntotal = {{ sum = {[f'${name}' for name in names]} }}\n[[row]]\nwhen = {{ total = 7 }}"


def test_too_many_paths_are_refused(run, game):
    facts = {f"n{number}": "{ from = 0, to = 9 }" for number in range(30)}
    with_question(game, facts, total_of(facts))
    done = run("games", "check", game)
    assert done.status == 1 and "big.toml:1: error: tiene demasiados caminos (límite: 5000" in done.out


def test_few_paths_that_take_endless_work_are_refused(run, game, monkeypatch):
    monkeypatch.setattr("judge.club_games.checking.EFFORT_FOR_QUESTIONS", 100_000)
    sums = "".join(f"d{n + 1} = {{ sum = {[f'$d{n}'] * 9} }}\n" for n in range(30))
    with_question(game, {"x": "{}"}, f"[derived]\nd0 = {{ sum = [0] }}\n{sums}[[row]]\nwhen = {{ d30 = 0, x = true }}")
    assert "big.toml:1: error: esto exige más trabajo" in run("games", "check", game).out


def test_no_search_through_an_added_question_is_unbounded(game, monkeypatch):

    facts = {"hidden": "{ secret = true }"} | {f"n{number}": "{ from = 0, to = 1 }" for number in range(12)}
    with_question(game, facts, total_of(list(facts)[1:]).replace("{ total", "{ hidden = true, total"))
    big, small = read_game(read_path(game.root)).table.questions
    monkeypatch.setattr(effort, "ONE_SEARCH", 5_000)
    with pytest.raises(effort.TooHardError):
        decide(Answers(big))
    assert decide(Answers(small)).ask.name == "oil"
