"""`judge check` and `judge explain`."""

import sys
import unicodedata

import click

from judge.checker import AnyFact, Value
from judge.checker.answers import Answers
from judge.checker.deciding import Ruling, decide
from judge.cli.terminal import Terminal, echo_json, json_option, with_terminal
from judge.errors import UserError
from judge.games.catalogue import Catalogue
from judge.library.voice import Voice
from judge.wording.caveats import with_warning
from judge.wording.club_bearing import on_every_verdict, on_some_verdicts
from judge.wording.club_rulings import club_lines, rulings_json
from judge.wording.question_json import checks_json, ruling_json, tree_json
from judge.wording.questions import QuestionWording, unavailable
from judge.wording.terminal_text import argument_lines, menu, ruling_lines, tree_lines


@click.command()
@click.argument("question_id", metavar="[GAME/QUESTION]", required=False)
@click.argument("facts", metavar="[FACT=VALUE]...", nargs=-1)
@json_option
@with_terminal
def check(terminal: Terminal, question_id: str | None, facts: tuple[str, ...], as_json: bool) -> None:
    """Get a ruling. In a terminal it asks for the facts that are missing; without a question it lists them all.

    FACT=unknown means "I don't know".
    """
    voice, games = terminal.voice, terminal.directory.games_as_played
    if question_id is None:
        _list_questions(voice, games, as_json)
        return
    ruling = decide(Answers.from_text(games.question(question_id), map(_split_fact, facts)))
    if as_json:
        echo_json(ruling_json(voice, ruling))
        return
    wording = QuestionWording(voice, ruling.answers.question)
    told = 0
    while ruling.ask and sys.stdin.isatty() and sys.stdout.isatty():
        # Such as the odds, which are of use only before the roll.
        for step in [] if ruling.answers.holds_secret else ruling.steps[told:]:
            click.secho(with_warning(voice, wording.step(step)), dim=True)
        told = len(ruling.steps)
        ruling = decide(ruling.answers.adding(ruling.ask, _ask(wording, ruling.answers, ruling.ask)))
    _print_ruling(wording, ruling)


@click.command()
@click.argument("question_id", metavar="GAME/QUESTION")
@click.argument("facts", metavar="[FACT=VALUE]...", nargs=-1)
@json_option
@with_terminal
def explain(terminal: Terminal, question_id: str, facts: tuple[str, ...], as_json: bool) -> None:
    """Print a question's whole rule: each branch with its sentences, outcome and citations. Facts narrow it."""
    voice, games = terminal.voice, terminal.directory.games
    question, library = games.question(question_id), voice.library
    tree = tree_json(voice, games, Answers.from_text(question, map(_split_fact, facts)))
    rulings = rulings_json(voice, [*on_every_verdict(library, question), *on_some_verdicts(library, question)])
    if as_json:
        echo_json(tree | {"club_rulings": rulings})
    else:
        click.echo("\n".join([*club_lines(voice, rulings), *tree_lines(voice, tree)]))


def _list_questions(voice: Voice, games: Catalogue, as_json: bool) -> None:
    if as_json:
        echo_json(checks_json(voice, games))
        return
    for problem in unavailable(voice, games).values():
        click.echo(problem, err=True)
    width = max(map(len, games.questions), default=0)
    for question in games.questions.values():
        click.echo(f"{question.id:{width}}  {with_warning(voice, QuestionWording(voice, question).title)}")


def _split_fact(argument: str) -> tuple[str, str]:
    name, equals, value = argument.partition("=")
    if not equals:
        raise UserError("error.fact-syntax", argument=argument)
    return name, value


def _ask(wording: QuestionWording, answers: Answers, fact: AnyFact) -> Value | None:
    is_secret = answers.is_private(fact)
    _print_prompt(wording, fact, is_secret)
    lines, meanings = menu(wording, answers, fact)
    click.echo("\n".join(lines))
    accepted = {_fold(text): value for text, value in meanings.items()}
    while (typed := _fold(click.prompt(">", prompt_suffix=" ", hide_input=is_secret))) not in accepted:
        number = fact.parse(typed)
        if not fact.is_typed:
            click.echo(wording.voice.say("cli.pick-again"))
        elif number is None or not fact.accepts(number):
            click.echo(wording.number_wanted(fact))
        elif fact.capped(number) not in answers.options(fact):
            click.echo(wording.voice.say("keypad.contradicts"))
        else:
            accepted[typed] = number
            break
    click.echo()
    return accepted[typed]


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()


def _print_prompt(wording: QuestionWording, fact: AnyFact, is_secret: bool) -> None:
    click.secho(with_warning(wording.voice, wording.prompt(fact)), bold=True)
    if is_secret:
        click.secho(wording.voice.say("ruling.answer-privately"), fg="yellow")
    if explanation := wording.help(fact):
        click.secho(with_warning(wording.voice, explanation), dim=True)


def _print_ruling(wording: QuestionWording, ruling: Ruling) -> None:
    voice = wording.voice
    if ruling.ask:
        _print_prompt(wording, ruling.ask, ruling.answers.is_private(ruling.ask))
        click.echo("\n".join(argument_lines(wording, ruling.answers, ruling.ask)))
        return
    reply = ruling_json(voice, ruling)
    for line in club_lines(voice, reply["club_rulings"]):
        click.secho(line, fg="cyan")
    click.secho(with_warning(voice, reply["text"]), bold=True)
    for line in ruling_lines(voice, reply):
        click.echo(line)
