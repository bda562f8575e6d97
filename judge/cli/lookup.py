"""`judge search` and `judge show`."""

import html
import re

import click

from judge.cli.terminal import Terminal, echo_json, json_option, with_terminal
from judge.library import markup
from judge.library.chart_tables import with_charts
from judge.library.units import Unit
from judge.library.voice import Voice
from judge.wording.citations import citations
from judge.wording.club_rulings import club_lines, rulings_json
from judge.wording.credits import basis_label, text_credit
from judge.wording.passages import caveat, passage_json
from judge.wording.search_results import search_json, search_notices, word_results


@click.command()
@click.argument("query", nargs=-1, required=True)
@click.option("--game", help="Search one game only.")
@click.option("--faq", is_flag=True, help="Search the FAQ only.")
@click.option("--limit", default=10, show_default=True, help="How many results.")
@json_option
@with_terminal
def search(terminal: Terminal, query: tuple[str, ...], game: str | None, faq: bool, limit: int, as_json: bool) -> None:
    """Search rules, FAQ and glossary, in either language."""
    results = terminal.directory.index.engine().search(" ".join(query), game=game, faq_only=faq, limit=limit)
    voice = terminal.voice
    if as_json:
        echo_json(search_json(voice, results))
        return
    if results.corrected and results.hits:
        click.echo(voice.say("search.did-you-mean", query=results.corrected) + "\n")
    for notice in search_notices(voice, results):
        click.echo(f"{notice}\n")
    for result in word_results(voice, results):
        _print_rulings(voice, result.unit)
        click.secho(result.unit.heading, bold=True)
        click.secho(f"  {voice.game_title(result.unit.game)} · {result.unit.id}", dim=True)
        if warning := caveat(voice, result.unit):
            click.secho(f"  {warning}", fg="yellow")
        for text in filter(None, [result.snippet, result.match]):
            click.echo(f"  {_underline_matches(text)}")
        click.echo()


def _print_rulings(voice: Voice, unit: Unit) -> None:
    for line in club_lines(voice, rulings_json(voice, [unit] if unit.club else voice.library.club.shown_on(unit))):
        click.secho(line, fg="cyan")


def _underline_matches(snippet: str) -> str:
    return html.unescape(re.sub(r"<mark>(.*?)</mark>", lambda mark: click.style(mark[1], underline=True), snippet))


@click.command()
@click.argument("passage_id")
@json_option
@with_terminal
def show(terminal: Terminal, passage_id: str, as_json: bool) -> None:
    """Print a passage, an FAQ entry or a glossary term."""
    voice = terminal.voice
    if as_json:
        echo_json(passage_json(voice, passage_id))
        return
    unit = voice.library.entry(passage_id, voice.lang)
    _print_rulings(voice, unit)
    if unit.club:
        return
    click.secho(unit.heading, bold=True)
    if warning := caveat(voice, unit):
        click.secho(warning, fg="yellow")
    click.echo(f"\n{_for_terminal(with_charts(voice, unit), voice.say('passage.absent'))}")
    if sources := voice.join(citations(voice, unit)):
        click.secho(f"\n{basis_label(voice, unit.basis, unit.id)} · {sources}", dim=True)
    if author := text_credit(voice, unit):
        click.secho(f"\n{author}", dim=True)


def _for_terminal(text: str, absent: str) -> str:
    """Markdown reads well enough as it is, once its links, notes and escapes are spelled out."""
    text = re.sub(rf"!{markup.LINK.pattern}", "", text)  # A picture always has words beside it.
    text = markup.LINK.sub(
        lambda link: f"{link['label']} [{absent if link['target'] == markup.ABSENT else link['target']}]", text
    )
    text = markup.NOTE.sub(lambda note: click.style(f"! {note['title']}", bold=True), text)
    text = re.sub(r"\*\*(.+?)\*\*", lambda bold: click.style(bold[1], bold=True), text)
    return html.unescape(re.sub(r"\\([^\w\s]|_)", r"\1", text))
