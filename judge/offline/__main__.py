"""The other end of `build_apart`."""

import os
import pickle
import sys
import threading
from dataclasses import replace

from judge.games.catalogue import load_catalogue
from judge.games.data_game import load_data_game
from judge.offline.bundle import build_bundle


def _end_with_parent() -> None:
    """However a process ends, and on every system, its pipes are closed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if sys.platform != "win32":
    # The server's requests come first.
    os.nice(10)
# Whatever a game prints must not get into the file.
output, sys.stdout = sys.stdout.buffer, sys.stderr
library, package, question_ids, day = pickle.load(sys.stdin.buffer)
games = load_catalogue(package)
# Only after the imports: on Windows, loading a library can wait for a read of the standard input.
threading.Thread(target=_end_with_parent, daemon=True).start()
# A game that has been mended since the server started stays out, as it does there.
games = replace(games, questions={key: each for key, each in games.questions.items() if key in question_ids})
games = games.adding(load_data_game(game.id, game.added.data) for game in library.games.values() if game.added)
output.write(build_bundle(library, games, day))
output.flush()
