import pytest

from tests.tables.table import Table


@pytest.fixture
def locke(client):
    return Table(client, "locke", 7)


@pytest.fixture
def nemesis(client):
    return Table(client, "nemesis", 4, track=["rounds", "wounds"])
