import pytest

from tests.club_games.conftest import add, client, desk, game, run  # noqa: F401
from tests.desk.conftest import cheap_hashes  # noqa: F401 - it applies itself to every test here.
from tests.support.made_game import make_game, with_english


@pytest.fixture
def draft(draft):
    return with_english(draft)


@pytest.fixture
def passages(desk):  # noqa: F811
    """Of the game `ferry`, by number."""
    return make_game(desk.directory)
