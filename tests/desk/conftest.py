import os

import pytest
from werkzeug.security import generate_password_hash

from judge import cli
from tests.conftest import Run
from tests.desk.desk import Desk


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(
        "judge.desk.accounts.generate_password_hash",
        lambda password: generate_password_hash(password, "pbkdf2:sha256:1"),
    )


@pytest.fixture
def data_dir(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def open_desk(draft, open_client):
    """Starts a server on the made-up game as its files stand now, and signs in."""
    (draft.root / "es/faro/glossary.md").write_text(
        "## Farero {#faro/term/keeper}\nrule: faro/lamp\norigin: printed\n\nQuien cuida de la luz.\n", encoding="utf-8"
    )
    return lambda *account: Desk(open_client(draft.root).application, *account)


@pytest.fixture
def desk(open_desk):
    return open_desk()


@pytest.fixture
def command(draft, data_dir, capsys, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "es")

    def run(*arguments):
        status = cli.run([*map(os.fspath, arguments), "--data", str(data_dir)], draft.root)
        return Run(status, *capsys.readouterr())

    return run
