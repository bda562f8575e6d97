"""`judge import`."""

from pathlib import Path

import click

from judge.cli.terminal import Terminal, data_option


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--game", metavar="SLUG", required=True, help="One of our games, or a new slug to make a new game.")
@click.option("--lang", "file_lang", metavar="LANG", help="The language of the files. Default: detected.")
@data_option
@click.pass_obj
def import_books(terminal: Terminal, files: tuple[str, ...], game: str, file_lang: str | None) -> None:
    """Import plain-text rulebooks of your own, to read and search beside ours."""
    imported = terminal.service.import_books([Path(file) for file in files], game, file_lang)
    say = terminal.voice.say
    for book, is_new in imported:
        arguments = {"title": book.title, "language": book.lang, "id": book.passages[0].id}
        if is_new:
            click.echo(say("cli.imported", count=len(book.passages), **arguments))
        else:
            click.echo(say("cli.already-imported", **arguments))
