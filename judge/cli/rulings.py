"""`judge rulings`."""

import click

from judge.cli.terminal import Terminal, echo_json, json_option, with_terminal
from judge.desk.club_drafts import ON_QUESTION, Draft, draft_reading, draft_ruling
from judge.desk.club_rulings import require_ruling, steps_of
from judge.errors import UserError
from judge.library.units import NATURES
from judge.wording.club_rulings import club_lines, club_ruling_json, day_of, rulings_json

by_option = click.option("--by", required=True, metavar="NAME", help="Who signs it.")
id_argument = click.argument("ruling_id", metavar="ID")


@click.group()
def rulings() -> None:
    """The club's own rulings, which reach every table."""


@rulings.command()
@click.argument("passage_id")
@click.argument("text")
@by_option
@click.option("--kind", type=click.Choice(NATURES), default=NATURES[0], show_default=True)
@click.option("--question", is_flag=True, help="PASSAGE_ID names a question, where a passage has the same id.")
@json_option
@with_terminal
def add(terminal: Terminal, passage_id: str, text: str, by: str, kind: str, question: bool, as_json: bool) -> None:
    """Publish a ruling on a rule, a card or a question. --lang is the language that TEXT is in."""
    if terminal.requested_lang is None:
        raise UserError("error.ruling-language")
    library, subject = terminal.directory.library(), ON_QUESTION * question + passage_id
    _publish(
        terminal,
        draft_ruling(library, terminal.directory.games, subject, kind, terminal.requested_lang, text),
        by,
        as_json,
    )


@rulings.command()
@click.argument("game")
@click.argument("reading", metavar="FACT=VALUE")
@by_option
@json_option
@with_terminal
def follow(terminal: Terminal, game: str, reading: str, by: str, as_json: bool) -> None:
    """Choose a disputed reading for the whole club. Games in progress keep theirs."""
    name, equals, value = reading.partition("=")
    if not equals:
        raise UserError("error.fact-syntax", argument=reading)
    _publish(
        terminal, draft_reading(terminal.directory.library(), terminal.directory.games, game, name, value), by, as_json
    )


@rulings.command("list")
@click.option("--game", help="One game only.")
@json_option
@with_terminal
def list_rulings(terminal: Terminal, game: str | None, as_json: bool) -> None:
    """List the rulings in force, the latest first."""
    voice = terminal.voice
    club = voice.library.club
    found = club.all if game is None else club.of_game(voice.library.require_game(game).id)
    if as_json:
        echo_json({"rulings": rulings_json(voice, found)})
        return
    if not found:
        click.echo(voice.say("club.none"))
    for ruling in found:
        click.secho(voice.game_title(ruling.game), bold=True)
        click.echo("\n".join([*club_lines(voice, rulings_json(voice, [ruling])), ""]))


@rulings.command()
@id_argument
@click.argument("text")
@by_option
@click.option("--kind", type=click.Choice(NATURES), help="Default: as it is.")
@click.option("--minor", is_flag=True, help="The meaning stays, and so do its date and its translations.")
@json_option
@with_terminal
def amend(terminal: Terminal, ruling_id: str, text: str, by: str, kind: str | None, minor: bool, as_json: bool) -> None:
    """Give a ruling another text, in the same language. One that was withdrawn comes back into force."""
    library = terminal.directory.library()
    ruling = require_ruling(library, ruling_id).unit
    terminal.directory.club_rulings.amend(library, ruling, text, kind or ruling.decision.nature, by, minor=minor)
    _show(terminal, ruling_id, as_json)


@rulings.command()
@id_argument
@click.option("--by", default="", metavar="NAME", help="Who withdraws it, for its history.")
@with_terminal
def withdraw(terminal: Terminal, ruling_id: str, by: str) -> None:
    """Take a ruling out of force. It stays in its history."""
    last = require_ruling(terminal.directory.library(), ruling_id)
    if last.follows_original:
        raise UserError("error.ruling-withdrawn", id=ruling_id)
    terminal.directory.club_rulings.withdraw(last.unit, by)
    click.echo(terminal.voice.say("club.was-withdrawn"))


@rulings.command()
@id_argument
@json_option
@with_terminal
def history(terminal: Terminal, ruling_id: str, as_json: bool) -> None:
    """Print each version of a ruling, the oldest first."""
    voice = terminal.voice
    ruling = require_ruling(voice.library, ruling_id).unit
    steps = [
        {"step": step, "by": past.author, "date": day_of(past.created_at), "text": past.unit.text, "lang": ruling.lang}
        for step, past in steps_of(terminal.directory.revisions.history(ruling.id, ruling.lang))
    ]
    if as_json:
        echo_json({"history": steps})
        return
    for step in steps:
        click.secho(" · ".join(filter(None, [voice.say(f"step.{step['step']}"), step["by"], step["date"]])), bold=True)
        click.echo(step["text"] + "\n")


def _publish(terminal: Terminal, draft: Draft, by: str, as_json: bool) -> None:
    _show(terminal, str(terminal.directory.club_rulings.publish(draft, by)), as_json)


def _show(terminal: Terminal, ruling_id: str, as_json: bool) -> None:
    voice = terminal.voice
    reply = club_ruling_json(voice, require_ruling(voice.library, ruling_id).unit)
    if as_json:
        echo_json(reply)
    else:
        click.echo("\n".join(club_lines(voice, [reply])))
