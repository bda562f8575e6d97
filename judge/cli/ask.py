"""`judge ask`."""

import click

from judge.checker.facts import spell
from judge.cli.terminal import Terminal, echo_json, json_option, with_terminal
from judge.wording.offers import offers_json
from judge.wording.questions import QuestionWording


@click.command()
@click.argument("sentence", nargs=-1, required=True)
@click.option("--game", default="", help="Offer one game's questions only.")
@json_option
@with_terminal
def ask(terminal: Terminal, sentence: tuple[str, ...], game: str, as_json: bool) -> None:
    """Say what happened, and get the questions and facts for `judge check`."""
    text, voice, directory = " ".join(sentence), terminal.voice, terminal.directory
    offers = directory.sentences().offers(text, directory.index.engine().search(text, game=game), voice.lang, game)
    if as_json:
        echo_json(offers_json(voice, offers))
        return
    if not offers.confident:
        click.echo(voice.say("ask.guesses") if offers.best else voice.say("ask.nothing"))
    for offer in offers.best:
        words = QuestionWording(voice, offer.question)
        click.secho(words.title, bold=True)
        for name, statement in offer.facts.items():
            condition = words.condition(offer.question.fact(name), [statement.value])
            click.echo(f"  {condition} {voice.say('ask.from', words=statement.words)}")
        facts = (f"{name}={spell(statement.value)}" for name, statement in offer.facts.items())
        click.secho(f"  {' '.join(['judge check', offer.question.id, *facts])}\n", dim=True)
