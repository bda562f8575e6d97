"""The tables' rulings in a reviewer's language."""

from collections.abc import Iterable, Iterator

from judge.library.voice import Voice
from judge.tables.club_log import LoggedRuling
from judge.wording.club_rulings import question_title

COLUMNS = ("date", "time", "game", "question", "title", "table", "kind", "outcome", "text")


def logged_text(voice: Voice, ruling: LoggedRuling) -> tuple[str, str]:
    """As it was worded then, with its language."""
    lang = next((lang for lang in voice.languages if lang in ruling.texts), next(iter(ruling.texts)))
    return ruling.texts[lang], lang


def logged_table(voice: Voice, ruling: LoggedRuling) -> str:
    return ruling.table_name or voice.say("log.unnamed", started=f"{ruling.table_started:%Y-%m-%d %H:%M}")


def by_day(rulings: Iterable[LoggedRuling]) -> dict[str, dict[str, dict[str, list[LoggedRuling]]]]:
    """By day, game and question, each in the order in which it first comes."""
    days: dict[str, dict[str, dict[str, list[LoggedRuling]]]] = {}
    for ruling in rulings:
        games = days.setdefault(f"{ruling.at:%Y-%m-%d}", {})
        games.setdefault(ruling.game, {}).setdefault(ruling.question, []).append(ruling)
    return days


def log_rows(voice: Voice, rulings: Iterable[LoggedRuling]) -> Iterator[tuple[str, ...]]:
    yield COLUMNS
    for ruling in rulings:
        yield (
            f"{ruling.at:%Y-%m-%d}",
            f"{ruling.at:%H:%M}",
            ruling.game,
            ruling.question,
            ruling.question and question_title(voice, ruling.question),
            logged_table(voice, ruling),
            "house-ruling" if ruling.is_tables_own else "announced",
            "" if ruling.is_tables_own else ruling.outcome or "not-covered",
            logged_text(voice, ruling)[0],
        )
