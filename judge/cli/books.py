"""`judge import` and `judge books`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from judge.cli.terminal import Terminal, data_option, lang_option
from judge.library.importing import Manuscript, read_manuscript
from judge.library.store import Change, Comparison
from judge.library.voice import Voice

MOST_LISTED = 30


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--game", metavar="SLUG", required=True, help="One of our games, or a new slug to make a new game.")
@click.option("--lang", "file_lang", metavar="LANG", help="The language of the files. Default: detected.")
@click.option("--replace", "replacing", metavar="BOOK", help="The book of which the file is a new edition.")
@click.option("--dry-run", is_flag=True, help="Show the passages and the changes, and store nothing.")
@data_option
@click.pass_obj
def import_books(
    terminal: Terminal, files: tuple[str, ...], game: str, file_lang: str | None, replacing: str | None, dry_run: bool
) -> None:
    """Import rulebooks of your own (text, Markdown, HTML or PDF), to read and search beside ours."""
    voice = terminal.plain_voice
    manuscripts = [_read(Path(file), file_lang) for file in files]
    if sys.stderr.isatty() and not dry_run:
        click.echo(voice.say("cli.import-indexing"), err=True)
    comparisons = terminal.service.import_books(manuscripts, game, replacing, dry_run=dry_run)
    for manuscript, comparison in zip(manuscripts, comparisons, strict=True):
        click.echo(_summary(voice, manuscript, comparison, dry_run))
        if comparison.namesake:
            click.echo(voice.say("cli.import-namesake", book=comparison.namesake))
        if pages := manuscript.pages_without_text:
            listed = voice.join(map(str, pages[:MOST_LISTED])) + "…" * (len(pages) > MOST_LISTED)
            click.echo(voice.say("cli.import-blank-pages", pages=listed))
        if comparison.outcome == "edition":
            counts = {name: len(getattr(comparison, name)) for name in ("added", "changed", "removed", "unchanged")}
            click.echo(voice.say("cli.import-changes", **counts))
            for sign, changes in (("+", comparison.added), ("~", comparison.changed), ("-", comparison.removed)):
                _list_passages(voice, sign, changes, dry_run)
        elif comparison.outcome == "new" and dry_run:
            _list_passages(voice, "+", comparison.passages, dry_run)
    if dry_run:
        click.echo(voice.say("cli.import-dry-run"))


def _read(file: Path, lang: str | None) -> Manuscript:
    label = click.format_filename(file, shorten=True)
    with click.progressbar(length=100, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        return read_manuscript(file, lang, lambda done, total: bar.update(100 * done // total - bar.pos))


def _summary(voice: Voice, manuscript: Manuscript, comparison: Comparison, dry_run: bool) -> str:
    about = {"title": manuscript.title, "language": comparison.lang, "id": comparison.passages[0].id}
    count = len(comparison.passages)
    match comparison.outcome, dry_run:
        case "same", _:
            return voice.say("cli.already-imported", **about)
        case "edition", True:
            return voice.say("cli.would-replace", book=comparison.book, **about)
        case "edition", False:
            return voice.say("cli.replaced", book=comparison.book, **about)
        case _, True:
            return voice.say("cli.would-import", count=count, **about)
        case _:
            return voice.say("cli.imported", count=count, **about)


def _list_passages(voice: Voice, sign: str, changes: Sequence[Change], dry_run: bool) -> None:
    for passage_id, before, after in changes[:MOST_LISTED]:
        section = after or before
        assert section
        page = voice.say("cli.import-page", page=section.page) if section.page else ""
        # A passage that is only previewed has no id yet.
        shown_id = passage_id if before or not dry_run else ""
        click.echo("  " + " ".join(filter(None, [sign, shown_id, section.number, section.title, page])))
        if dry_run and after and after.text:
            text = " ".join(after.text.split())
            click.echo(f"      {text[:70]}{'…' * (len(text) > 70)}")
    if len(changes) > MOST_LISTED:
        click.echo(f"  {sign} {voice.say('cli.import-more', count=len(changes) - MOST_LISTED)}")


@click.group(invoke_without_command=True)
@lang_option
@data_option
@click.pass_context
def books(context: click.Context) -> None:
    """List the imported books, or publish or remove one."""
    if context.invoked_subcommand:
        return
    voice: Voice = context.obj.voice
    if not voice.library.books:
        click.echo(voice.say("cli.no-books"))
    for book in voice.library.books.values():
        when = f"{book.imported_at.astimezone():%Y-%m-%d}" if book.imported_at else ""
        about = voice.say(
            "cli.book", title=book.title, language=book.lang, count=len(book.passages), file=book.file_name
        )
        state = voice.say("book.published") if book.published else voice.say("book.unpublished")
        click.echo(f"{book.id}  {when}  {about}  [{state}]")


@books.command()
@click.argument("book_id", metavar="BOOK")
@lang_option
@data_option
@click.pass_obj
def publish(terminal: Terminal, book_id: str) -> None:
    """Let anyone read a book on a server behind --proxy."""
    click.echo(terminal.plain_voice.say("cli.book-published", title=terminal.service.publish_book(book_id)))


@books.command()
@click.argument("book_id", metavar="BOOK")
@lang_option
@data_option
@click.pass_obj
def unpublish(terminal: Terminal, book_id: str) -> None:
    """Keep a book for those who sign in, on a server behind --proxy."""
    title = terminal.service.publish_book(book_id, published=False)
    click.echo(terminal.plain_voice.say("cli.book-unpublished", title=title))


@books.command()
@click.argument("book_id", metavar="BOOK")
@lang_option
@data_option
@click.pass_obj
def remove(terminal: Terminal, book_id: str) -> None:
    """Remove an imported book."""
    click.echo(terminal.plain_voice.say("cli.book-removed", title=terminal.service.remove_book(book_id), id=book_id))
