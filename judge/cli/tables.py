"""`judge tables`."""

from datetime import timedelta

import click

from judge.cli.terminal import Terminal, with_terminal
from judge.errors import UserError
from judge.wording.tables import TableWording

CENTURY = 36_500


@click.command()
@click.argument("table_id", metavar="[TABLE]", required=False)
@click.option(
    "--idle", type=click.IntRange(1, CENTURY), metavar="DAYS", help="Only tables without an entry in so many days."
)
@click.option("--remove", is_flag=True, help="Remove TABLE, or the tables that --idle lists, for good.")
@with_terminal
def tables(terminal: Terminal, table_id: str | None, idle: int | None, remove: bool) -> None:
    """List or remove tables, or print one table's links for a phone that has lost its own."""
    store, voice = terminal.directory.tables, terminal.voice
    if (table_id and idle) or (remove and not (table_id or idle)):
        raise UserError("error.which-tables")
    found = [store.summary(table_id)] if table_id else store.summaries(timedelta(days=idle) if idle else None)
    if not found:
        click.echo(voice.say("seats.none-idle" if idle else "tables.none"))
    for table in found:
        setup, when = table.setup, f"{table.started.astimezone():%Y-%m-%d %H:%M}"
        deleted = f"  ({voice.say('seats.deleted')})" if table.restorable_until else ""
        title = " · ".join(filter(None, [table.name, voice.game_title(setup.game)]))
        click.echo(f"{table.id}  {when}  {title}: {voice.join(setup.players)}{deleted}")
        if remove:
            store.remove(table.id)
        elif table_id:
            for role, token in store.links.tokens(table.id).items():
                click.echo(f"  /join#{token}  {TableWording(voice, setup).role(role)}")
    if remove and found:
        click.echo(voice.say("seats.removed", count=len(found)))
