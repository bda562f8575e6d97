"""The `judge` command."""

import io
import sys
from pathlib import Path

import click

from judge.cli import (
    ask,
    backup,
    books,
    check,
    content,
    games,
    lookup,
    offline,
    rulings,
    serve,
    tables,
    translations,
    users,
)
from judge.cli.terminal import Terminal, data_option, lang_option
from judge.errors import UserError
from judge.games.catalogue import Catalogue


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="judge")
@data_option
@lang_option
def judge() -> None:
    """A rules reference and judge assistant for tabletop games."""


for command in (
    serve.serve,
    lookup.search,
    lookup.show,
    ask.ask,
    check.check,
    check.explain,
    rulings.rulings,
    books.import_books,
    books.books,
    games.games,
    tables.tables,
    offline.offline,
    backup.backup_command,
    backup.restore_command,
    content.content,
    translations.translations,
    users.user,
):
    judge.add_command(command)


def run(arguments: list[str], content_dir: Path | None = None, games: Catalogue | None = None) -> int:
    terminal = Terminal(content_dir, games)
    try:
        return judge.main(arguments, "judge", standalone_mode=False, obj=terminal) or 0
    except UserError as error:
        click.echo(terminal.plain_voice.explain(error), err=True)
        return 1
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.UsageError as error:
        click.echo(terminal.explain_usage(error), err=True)
        return error.exit_code
    except click.Abort:
        return 130
    finally:
        terminal.close()


def main() -> None:
    # Windows would write to a pipe in a code page that lacks Japanese.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    sys.exit(run(sys.argv[1:]))
