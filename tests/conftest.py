import os
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

from judge import cli, paths
from judge.library.shipped import read_content
from judge.library.voice import Voice
from judge.service import Service
from judge.web import create_app


@pytest.fixture(scope="session")
def content():
    return read_content(paths.CONTENT)


@pytest.fixture(scope="session")
def indexed_dir(content, tmp_path_factory):
    """Indexing takes seconds, so it is done once and copied."""
    folder = tmp_path_factory.mktemp("indexed")
    service = Service(content, folder)
    service.search_engine()
    service.close()
    return folder


@pytest.fixture
def data_dir(indexed_dir, tmp_path):
    shutil.copytree(indexed_dir / "index", tmp_path / "data" / "index")
    return tmp_path / "data"


@pytest.fixture(scope="session")
def service(content, indexed_dir):
    """Shared, so tests that use it leave its content alone."""
    service = Service(content, indexed_dir)
    yield service
    service.close()


@pytest.fixture(scope="session")
def app(service):
    return create_app(service)


@pytest.fixture
def client(app):
    app.extensions["limiter"].storage.reset()
    return app.test_client()


@pytest.fixture(params=["es", "ja", "en"])
def voice(request, service):
    return Voice(service.library(), request.param)


@pytest.fixture
def open_client(data_dir):
    """Starts a server of the test's own, on a content folder as it stands at that moment."""
    services = []

    def start(content_dir=paths.CONTENT):
        services.append(Service(read_content(content_dir), data_dir))
        return create_app(services[-1]).test_client()

    yield start
    for service in services:
        service.close()


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def judge(data_dir, monkeypatch, capsys):
    """Runs the command in this process, in a Spanish locale."""
    monkeypatch.setenv("JUDGE_HOME", str(data_dir))
    monkeypatch.setenv("LANGUAGE", "es")

    def run(*arguments):
        status = cli.run([os.fspath(argument) for argument in arguments])
        return Run(status, *capsys.readouterr())

    return run


class Draft:
    """A small content folder that a test can edit: one made-up game, with the real interface."""

    def __init__(self, root):
        self.root = root
        shutil.copytree(Path(__file__).parent / "fixtures" / "content", root)
        for file in [*paths.CONTENT.glob("*/*.po"), *paths.CONTENT.glob("*/language.toml")]:
            if (root / file.parent.name).is_dir():
                shutil.copy(file, root / file.parent.name)

    def replace(self, file, old, new):
        text = (self.root / file).read_text(encoding="utf-8")
        assert old in text
        (self.root / file).write_text(text.replace(old, new, 1), encoding="utf-8")


@pytest.fixture
def draft(tmp_path, monkeypatch):
    monkeypatch.setattr("judge.translate.needs.all_questions", dict)
    monkeypatch.setattr("judge.translate.needs.table_games", dict)
    return Draft(tmp_path / "content")
