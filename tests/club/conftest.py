import json

import pytest

from tests.desk.conftest import cheap_hashes  # noqa: F401 - it applies itself to every test here.
from tests.support.desk import Desk


@pytest.fixture
def client(open_client):
    """A visitor to a server of the test's own, with the shipped games."""
    return open_client()


@pytest.fixture
def desk(client):
    return Desk(client.application)


@pytest.fixture
def translator(client):
    return Desk(client.application, "chiyo", "translator")


@pytest.fixture
def rulings(judge):
    """Runs `judge rulings ... --json`, which has to succeed."""

    def run(*arguments):
        done = judge("rulings", *arguments, "--json")
        assert done.status == 0, done.err
        return json.loads(done.out)

    return run


@pytest.fixture
def publish(rulings):
    def add(on, text, *more, lang="es"):
        return rulings("add", on, text, "--by", "Rosa", "--lang", lang, *more)["id"]

    return add
