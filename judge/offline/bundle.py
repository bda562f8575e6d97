"""Puts the pages, the rulings, the index, the style and the scripts into one HTML file."""

import gzip
import hashlib
import json
from base64 import b64encode
from datetime import date
from pathlib import Path

from judge import paths
from judge.games.catalogue import Catalogue
from judge.library.snapshot import Library
from judge.library.units import INTERFACE_LANGUAGE
from judge.library.voice import Voice
from judge.offline import question_json
from judge.offline.club_json import club_labels, club_rulings
from judge.offline.packing import sharing_pieces
from judge.offline.pages import render_language
from judge.offline.question_graphs import graphs_of
from judge.offline.rendering import Renderer
from judge.offline.search_index import search_index
from judge.wording import Json
from judge.wording.question_filter import question_words

APPS, OWN = paths.PACKAGE / "web" / "static", paths.PACKAGE / "offline" / "static"
STYLES = [APPS / "style.css", APPS / "club.css", OWN / "bundle.css"]
SCRIPTS = [
    *(APPS / name for name in ("taps.js", "app.js", "keypad.js", "sheet.js", "filter.js", "cards.js")),
    *(APPS / name for name in ("tonight.js", "latest.js")),
    *(OWN / name for name in ("gunzip.js", "packing.js", "query.js", "search.js")),
    *(OWN / name for name in ("comparing.js", "club.js", "checks.js", "bundle.js")),
]


def build_bundle(library: Library, games: Catalogue, day: date, *, with_books: bool = False) -> bytes:
    """The same content on the same day gives the same bytes, so that phones fetch nothing after a mere restart."""
    library = library if with_books else library.limited_to(books=(), languages=library.languages)
    data = json.dumps(_data(library, games, day), ensure_ascii=False, separators=(",", ":"))
    style, script = _joined(STYLES), _joined(SCRIPTS)
    template = Renderer(Voice(library, INTERFACE_LANGUAGE), games).templates.get_template("offline/bundle.html")
    return template.render(
        day=day,
        voices=[Voice(library, lang) for lang in library.languages],
        policy=f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:; "
        "base-uri 'none'; form-action 'none'",
        icon=b64encode((APPS / "icon.svg").read_bytes()).decode(),
        style=style,
        script=script,
        # Packed, it is a fraction of the size, and no text can be taken for the end of its element.
        data=b64encode(gzip.compress(data.encode(), compresslevel=9, mtime=0)).decode(),
    ).encode()


def _data(library: Library, games: Catalogue, day: date) -> Json:
    games = games.following(library.club.readings)
    graphs = {graph.question.id: graph for game in library.games for graph in graphs_of(games.questions_of(game))}
    languages = {}
    for lang in library.languages:
        render = Renderer(Voice(library, lang), games)
        checks = {key: question_json.sentences(render, graph) for key, graph in graphs.items()}
        on_checks = {key: found for key, graph in graphs.items() if (found := club_rulings(render, graph))}
        texts = render_language(render, day) | {"club": {"labels": club_labels(render), "checks": on_checks}}
        languages[lang] = texts | sharing_pieces(
            {"pages": texts["pages"], "entries": texts["entries"], "checks": checks}
        )
    return {
        "languages": languages,
        "checks": {key: question_json.structure(graph) for key, graph in graphs.items()},
        "questionWords": question_words(library, games),
        "index": search_index(library),
    }


def _joined(files: list[Path]) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
