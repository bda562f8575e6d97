"""Whose texts a page shows. The notice about model-written text is for the shipped games alone."""

from judge.library.chart_tables import charts_on
from judge.library.units import Unit
from judge.library.voice import Voice
from judge.wording.citations import IMPORTED


def credit(voice: Voice, game: str) -> str:
    """Of a game that a club added."""
    added = voice.library.addition(game)
    if not added:
        return ""
    own = voice.say("credit.game", author=added.author, version=added.version, licence=added.licence)
    quotes = added.quoted or voice.library.books_of(game)
    return voice.sentences(own, voice.say("credit.not-the-books") if quotes else "")


def text_credit(voice: Voice, unit: Unit) -> str:
    """Of a text that came with a club's game. One that was added at the desk is not its author's."""
    library, added = voice.library, voice.library.addition(unit.game)
    if not added:
        return ""
    chart = voice.say("credit.chart", author=added.author) if charts_on(voice, unit) else ""
    if unit.book or not library.original(unit.id, library.source_language(unit.game) or ""):
        return chart
    if quoted := added.quotes(unit):
        return voice.sentences(voice.say("credit.book", title=voice.say(f"{unit.game}:document.{quoted}")), chart)
    return voice.say("credit.text", author=added.author) if unit.text else chart


def page_notice(voice: Voice, game: str = "", book: str = "") -> str:
    """For a page about that book or game. A page about neither may show any of them."""
    library = voice.library
    if book in library.books:
        return voice.say("credit.book", title=library.books[book].title)
    if library.addition(game):
        return credit(voice, game)
    ours = [one.id for one in library.games.values() if one.place and not one.added]
    has_only_ours = len(ours) == len(library.games) and not library.books
    if has_only_ours or (game in ours and not library.books_of(game)):
        return voice.say("page.unofficial")
    if game in library.games and game not in ours:
        return voice.say("credit.books")
    return voice.say("credit.mixed", games=voice.join(map(voice.game_title, [game] if game in ours else ours)))


def basis_label(voice: Voice, basis: str, passage: str) -> str:
    """A passage of a club's game may have no basis."""
    if basis == IMPORTED:
        return voice.say("book.yours")
    return reading_label(voice, passage) if basis == "reading" else basis and voice.say(f"basis.{basis}")


def reading_label(voice: Voice, within: str = "") -> str:
    """For a game, or an id within one. In a club's game it is the author's. Without either, it has to fit any."""
    library, game = voice.library, within.partition("/")[0]
    is_theirs = library.addition(game) if game else library.added_entries
    return voice.say("credit.reading") if is_theirs else voice.say("basis.reading")
