"""Queries about what a game says that we do not have, such as an expansion. Our rules may not hold there."""

import re

from judge.library.snapshot import Library
from judge.search.analysis import fold_text


def outside_patterns(library: Library) -> dict[str, str]:
    """For each such passage, a pattern for its aliases in folded text. Python and JavaScript read it alike."""
    patterns = {}
    for game in library.games.values():
        units = filter(None, (library.exact(game.outside, lang) for lang in library.languages))
        names = {_singular(fold_text(alias)) for unit in units for alias in unit.aliases} - {""}
        cards = (f"{game.cards.passage}/{slug}" for slug in game.cards.by_slug)
        pages = filter(None, (library.exact(card, lang) for card in cards for lang in library.languages))
        titles = {_singular(fold_text(page.title)) for page in pages}
        if names:
            patterns[game.outside] = "|".join(_as_whole_words(name, titles) for name in sorted(names))
    return patterns


def named_outside(patterns: dict[str, str], query: str) -> list[str]:
    folded = fold_text(query) if patterns else ""
    return [page for page, pattern in patterns.items() if re.search(pattern, folded)]


def _singular(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name)).removesuffix("s")


def _as_whole_words(name: str, card_titles: set[str]) -> str:
    """拡張 is an expansion, but 拡張マガジン is one of our cards."""
    ours = "".join(f"(?!{title})" for title in sorted(card_titles) if title.startswith(name) and title != name)
    words = (ours + name).replace(" ", "[ -]?")
    return f"(?:^|[^a-z]){words}(?:e?s)?(?![a-z])" if name.isascii() else words
