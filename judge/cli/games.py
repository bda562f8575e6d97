"""`judge games`: the games that a club makes, adds and hands on."""

from pathlib import Path

import click

from judge.cli.terminal import Terminal, data_option, describe, echo_json, with_terminal
from judge.club_games.checking import FaultsError, Report, check_game, require_own_slug
from judge.club_games.files import read_path
from judge.club_games.reading import ClubGame, read_game
from judge.club_games.starting import write_starter
from judge.club_games.summary import checked, consequences
from judge.errors import UserError
from judge.library.language_tags import related_languages
from judge.lint.stamp import stamp
from judge.storage.database import FILE_NAME
from judge.storage.user_files import write_bytes
from judge.wording.credits import credit

MOST_SHOWN = 1000


@click.group()
def games() -> None:
    """Make, check, add and hand on a game of your own."""


@games.command("new")
@click.argument("folder", metavar="DIR")
@click.option("--slug", metavar="SLUG", required=True, help="Its name in addresses: small letters, digits and hyphens.")
@click.option("--lang", "lang", metavar="LANG", required=True, help="The language that it is written in.")
@data_option
@click.pass_obj
def new_command(terminal: Terminal, folder: str, slug: str, lang: str) -> None:
    """Write a small whole game to start from: a few rules, a question and its cases."""
    if related_languages(lang, terminal.content.languages):
        terminal.requested_lang = terminal.requested_lang or lang
    require_own_slug(slug, terminal.content, terminal.games)
    for file in write_starter(Path(folder), slug, lang):
        click.echo(file)
    click.echo(terminal.plain_voice.say("games.started", folder=folder))


@games.command("check")
@click.argument("path")
@with_terminal
def check_command(terminal: Terminal, path: str) -> int:
    """Check a game's folder or .zip file: its texts and citations, every path of its questions, and its cases."""
    return 1 if _check(terminal, path).errors else 0


@games.command("stamp")
@click.argument("folder", metavar="DIR")
@with_terminal
def stamp_command(terminal: Terminal, folder: str) -> None:
    """Record that the translations in a game's folder are up to date with their source."""
    if not Path(folder).is_dir():
        raise UserError("error.not-a-folder", folder=folder)
    content = _read(terminal, folder).content
    count = sum(stamp(content, lang, None) for lang in content.languages)
    click.echo(terminal.plain_voice.say("cli.stamped", count=count))


@games.command("add")
@click.argument("path")
@click.option("--dry-run", is_flag=True, help="Only show what it would change.")
@with_terminal
def add_command(terminal: Terminal, path: str, dry_run: bool) -> None:
    """Check a game's folder or .zip file, and add it. The same slug again is an upgrade."""
    report = _check(terminal, path)
    if report.errors:
        raise UserError("error.game-faults")
    voice, club_games = terminal.voice, terminal.directory.club_games
    proposal = club_games.propose(report)
    title = _printable(report.game.title(voice.languages))
    if proposal.is_same:
        click.echo(voice.say("games.same", title=title))
        return
    for change in proposal.upgrade.changes:
        notes = [change.lang, voice.say("games.edit-stays") if change.is_edited else ""]
        remark = f" ({voice.join(filter(None, notes))})" if any(notes) else ""
        click.echo(f"  {voice.say(f'change.{change.kind}')}: {change.name}{remark}")
    for line in consequences(voice, proposal):
        click.echo(line)
    if dry_run:
        click.echo(voice.say("games.not-added"))
        return
    club_games.add(proposal)
    click.echo(voice.say("games.added", title=title, game=report.game.slug))


@games.command("export")
@click.argument("slug")
@click.argument("file")
@click.option("--as-added", is_flag=True, help="Leave out the edits and translations that were made at the desk.")
@click.option("--with-imported-text", is_flag=True, help="Put in the text of its books, which you say you may share.")
@with_terminal
def export_command(terminal: Terminal, slug: str, file: str, as_added: bool, with_imported_text: bool) -> None:
    """Write an added game as one .zip file, which another club can add."""
    if Path(file).is_dir() or Path(file).resolve() == (terminal.data_dir.expanduser() / FILE_NAME).resolve():
        raise UserError("error.game-export-place", file=file)
    voice = terminal.voice
    try:
        archive = terminal.directory.club_games.export(slug, with_edits=not as_added, with_imported=with_imported_text)
    except FaultsError as error:
        for problem in error.problems[:MOST_SHOWN]:
            click.echo(describe(voice, problem), err=True)
        raise
    write_bytes(Path(file), archive)
    click.echo(voice.say("games.exported", file=file))
    has_books = bool(voice.library.books_of(slug))
    if not with_imported_text and (has_books or terminal.directory.club_games.require(slug).game.has_quoted_text):
        click.echo(voice.say("games.without-imported"))


@games.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print them as JSON.")
@with_terminal
def list_command(terminal: Terminal, as_json: bool) -> None:
    """List the games: those that are shipped, those that were added and those that are only imported books."""
    voice, directory = terminal.voice, terminal.directory
    library, catalogue = voice.library, directory.games
    listed = [
        {
            "id": game.id,
            "title": voice.game_title(game.id),
            "origin": "added" if game.added else "shipped" if game.place else "imported",
            "languages": sorted({unit.lang for unit in library.entries() if unit.game == game.id}),
            "questions": len(catalogue.questions_of(game.id)),
            **{key: getattr(game.added, key, None) for key in ("version", "author", "licence")},
        }
        for game in library.games.values()
    ]
    if as_json:
        echo_json({"games": listed})
        return
    for game in library.games.values():
        about = credit(voice, game.id) or (voice.say("games.shipped") if game.place else voice.say("book.yours"))
        click.echo(_printable(f"{game.id}  {voice.game_title(game.id)}  {about}"))
    for slug in (stored.game.slug for stored in directory.club_games.all()):
        if directory.club_games.is_hidden(slug):
            click.echo(voice.say("games.hidden", game=slug), err=True)


@games.command("remove")
@click.argument("slug")
@with_terminal
def remove_command(terminal: Terminal, slug: str) -> None:
    """Remove an added game. Its tables can still be read and exported."""
    terminal.directory.club_games.remove(slug)
    click.echo(terminal.voice.say("games.removed", game=slug))


def _read(terminal: Terminal, path: str) -> ClubGame:
    game = read_game(read_path(Path(path)), Path(path))
    require_own_slug(game.slug, terminal.content, terminal.games)
    return game


def _check(terminal: Terminal, path: str) -> Report:
    voice, report = terminal.plain_voice, check_game(_read(terminal, path), terminal.content)
    for problem in report.problems[:MOST_SHOWN]:
        click.echo(describe(voice, problem))
    if len(report.problems) > MOST_SHOWN:
        click.echo(voice.say("games.more", count=len(report.problems) - MOST_SHOWN))
    warnings = len(report.problems) - report.errors
    click.echo(checked(voice, report))
    click.echo(voice.say("cli.checked", errors=report.errors, warnings=warnings), err=bool(report.errors))
    return report


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)
