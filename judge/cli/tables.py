"""`judge tables`."""

import click

from judge.cli.terminal import Terminal, data_option, lang_option
from judge.errors import NotFoundError
from judge.replies.tables import TableWording


@click.command()
@click.argument("table_id", metavar="[TABLE]", required=False)
@lang_option
@data_option
@click.pass_obj
def tables(terminal: Terminal, table_id: str | None) -> None:
    """List the tables, or print one table's links for a phone that has lost its own."""
    store, voice = terminal.service.tables, terminal.voice
    found = store.describe(table_id)
    if not found:
        if table_id:
            raise NotFoundError("error.table")
        click.echo(voice.say("tables.none"))
    for found_id, setup, started in found:
        when = f"{started.astimezone():%Y-%m-%d %H:%M}"
        click.echo(f"{found_id}  {when}  {voice.game_title(setup.game)}: {voice.join(setup.players)}")
        for role, token in store.links.tokens(found_id).items() if table_id else ():
            click.echo(f"  /join#{token}  {TableWording(voice, setup).role(role)}")
