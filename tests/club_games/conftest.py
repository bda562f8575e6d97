import pytest

from judge import cli
from judge.games.catalogue import Catalogue
from tests.conftest import Run
from tests.desk.conftest import cheap_hashes  # noqa: F401 - it applies itself to every test here.
from tests.support.club_game import GameFolder
from tests.support.desk import Desk


@pytest.fixture
def game(tmp_path):
    return GameFolder(tmp_path / "torre")


@pytest.fixture
def run(draft, data_dir, monkeypatch, capsys):
    """A command, with a data directory of its own opening, as another process would have."""
    monkeypatch.setenv("JUDGE_HOME", str(data_dir))
    monkeypatch.setenv("LANGUAGE", "es")

    def command(*arguments):
        words = [word if isinstance(word, str) else word.__fspath__() for word in arguments]
        return Run(cli.run(words, draft.root, Catalogue()), *capsys.readouterr())

    return command


@pytest.fixture
def add(run):
    def added(path, *options):
        done = run("games", "add", path, *options)
        assert done.status == 0, done.out + done.err
        return done.out

    return added


@pytest.fixture
def client(draft, open_client):
    """A visitor to a server that started before any game was added."""
    return open_client(draft.root, Catalogue())


@pytest.fixture
def desk(client):
    return Desk(client.application)
