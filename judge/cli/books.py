"""`judge import` and `judge books`."""

import glob
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from judge.cli.terminal import Terminal, data_option, lang_option, with_terminal
from judge.desk.reimporting import kept_edits, lost_work
from judge.importing.book_store import Change, Comparison
from judge.importing.decoding import ENCODINGS
from judge.importing.limits import MAX_BYTES
from judge.importing.manuscripts import Manuscript, parse_manuscript
from judge.importing.originals import Originals
from judge.library.snapshot import Library
from judge.library.voice import Voice
from judge.storage.user_files import read_bytes

MOST_LISTED = 30

encoding_option = click.option(
    "--encoding", metavar="NAME", help=f"One of {', '.join(ENCODINGS.values())}. Default: detected."
)


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--game", metavar="SLUG", required=True, help="One of our games, or a new slug to make a new game.")
@click.option("--lang", "file_lang", metavar="LANG", help="The language of the files. Default: declared or detected.")
@encoding_option
@click.option("--replace", "replacing", metavar="BOOK", help="The book of which the file is a new edition.")
@click.option("--dry-run", is_flag=True, help="Show the passages and the changes, and store nothing.")
@data_option
@click.pass_obj
def import_books(
    terminal: Terminal,
    files: tuple[str, ...],
    game: str,
    file_lang: str | None,
    encoding: str | None,
    replacing: str | None,
    dry_run: bool,
) -> None:
    """Import rulebooks of your own (text, Markdown, HTML, Word or PDF), to read and search beside ours."""
    voice, directory = terminal.plain_voice, terminal.directory
    library = directory.library()
    try:
        manuscripts = [_read(file, file_lang, encoding) for pattern in files for file in _expand(pattern)]
        if sys.stderr.isatty() and not dry_run:
            click.echo(voice.say("cli.import-indexing"), err=True)
        comparisons = directory.books.add(manuscripts, game, replacing, dry_run=dry_run)
    except KeyboardInterrupt:
        is_stored = directory.library().books is not library.books
        click.echo(voice.say("cli.import-stopped-late") if is_stored else voice.say("cli.import-stopped"), err=True)
        raise
    for manuscript, comparison in zip(manuscripts, comparisons, strict=True):
        click.echo(_summary(voice, manuscript, comparison, dry_run))
        if manuscript.encoding:
            click.echo(voice.say("cli.read-as", encoding=ENCODINGS[manuscript.encoding]))
        for kind, count in manuscript.dropped._asdict().items():
            if count:
                click.echo(voice.say(f"dropped.{kind}", count=count))
        if comparison.corrections:
            click.echo(voice.say("correct.kept", count=len(comparison.corrections)))
        if comparison.lost_corrections:
            click.echo(voice.say("correct.lost", passages=voice.join(comparison.lost_corrections)))
        if comparison.namesake:
            click.echo(voice.say("cli.import-namesake", book=comparison.namesake))
        if pages := manuscript.pages_without_text:
            listed = voice.join(map(str, pages[:MOST_LISTED])) + "…" * (len(pages) > MOST_LISTED)
            click.echo(voice.say("cli.import-blank-pages", pages=listed))
        _tell_of_doubts(voice, manuscript.originals)
        if comparison.outcome == "edition":
            counts = {name: len(getattr(comparison, name)) for name in ("added", "changed", "removed", "unchanged")}
            click.echo(voice.say("cli.import-changes", **counts))
            for sign, changes in (("+", comparison.added), ("~", comparison.changed), ("-", comparison.removed)):
                _list_passages(voice, sign, changes, dry_run)
            _tell_of_desk_work(voice, library, comparison)
        elif comparison.outcome == "new" and dry_run:
            _list_passages(voice, "+", comparison.passages, dry_run)
    if dry_run:
        click.echo(voice.say("cli.import-dry-run"))


def _expand(pattern: str) -> list[Path]:
    """Windows leaves wildcards to the program. Brackets are none there."""
    if Path(pattern).exists():
        return [Path(pattern)]
    found = glob.glob(pattern.replace("[", "[[]"))  # noqa: PTH207 - Path.glob takes no absolute pattern.
    return sorted(filter(Path.is_file, map(Path, found))) or [Path(pattern)]


def _tell_of_doubts(voice: Voice, originals: Originals) -> None:
    if originals.doubts:
        click.echo(voice.say("doubt.count", count=len(originals.doubts)))
    for doubt in dict.fromkeys(doubt for doubts in originals.doubts.values() for doubt in doubts):
        pages = voice.join(str(page) for page, doubts in originals.doubts.items() if doubt in doubts)
        click.echo(f"  ? {voice.say('doubt.pages', pages=pages, reason=voice.say(f'doubt.{doubt}'))}")
    if originals.pictures_left_out:
        click.echo(voice.say("original.left-out", count=originals.pictures_left_out))


def _tell_of_desk_work(voice: Voice, library: Library, edition: Comparison) -> None:
    if kept := kept_edits(library, edition):
        click.echo(voice.say("upload.edits-kept", count=len(kept)))
        for passage_id, unit in kept.items():
            click.echo(f"  ! {passage_id} {unit.heading}")
    if lost := lost_work(library, edition):
        click.echo(voice.say("upload.work-lost", count=lost))
    if edition.book in library.books and library.books[edition.book].published:
        click.echo(voice.say("upload.stays-published"))


def _read(file: Path, lang: str | None, encoding: str | None) -> Manuscript:
    label = click.format_filename(file, shorten=True)
    with click.progressbar(length=100, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        data = read_bytes(file, MAX_BYTES)
        return parse_manuscript(str(file), data, lang, lambda percent: bar.update(percent - bar.pos), encoding)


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
@with_terminal
def publish(terminal: Terminal, book_id: str) -> None:
    """Let anyone read a book on a server behind --proxy."""
    click.echo(terminal.plain_voice.say("cli.book-published", title=terminal.directory.books.publish(book_id)))


@books.command()
@click.argument("book_id", metavar="BOOK")
@with_terminal
def unpublish(terminal: Terminal, book_id: str) -> None:
    """Keep a book for those who sign in, on a server behind --proxy."""
    title = terminal.directory.books.publish(book_id, published=False)
    click.echo(terminal.plain_voice.say("cli.book-unpublished", title=title))


@books.command()
@click.argument("book_id", metavar="BOOK")
@with_terminal
def remove(terminal: Terminal, book_id: str) -> None:
    """Remove an imported book."""
    click.echo(terminal.plain_voice.say("cli.book-removed", title=terminal.directory.books.remove(book_id), id=book_id))
