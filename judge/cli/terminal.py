"""What the commands share: the data directory, the user's language and the options that choose them."""

import json
import locale
import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import click

from judge import paths
from judge.data_directory import DataDirectory
from judge.games.catalogue import Catalogue, load_catalogue
from judge.library.content_folder import Content, read_content
from judge.library.snapshot import Library
from judge.library.units import Problem
from judge.library.voice import Voice
from judge.wording import Json
from judge.wording.faults import fault_text


class Terminal:
    def __init__(self, content_dir: Path | None, games: Catalogue | None) -> None:
        self.games = games or load_catalogue()
        self.content_dir = content_dir or paths.CONTENT
        self.data_dir = Path(os.environ.get("JUDGE_HOME") or paths.default_data_dir())
        self.requested_lang: str | None = None

    @cached_property
    def content(self) -> Content:
        return read_content(self.content_dir)

    @cached_property
    def directory(self) -> DataDirectory:
        return DataDirectory(self.content, self.data_dir.expanduser(), self.games)

    @cached_property
    def _shipped(self) -> Library:
        return Library(self.content)

    @property
    def _tags(self) -> list[str]:
        return [self.requested_lang or "", *_locale_tags()]

    @property
    def plain_voice(self) -> Voice:
        """Needs no data directory, so it can also say what is wrong with one."""
        return Voice.for_reader(self._shipped, self._tags)

    @property
    def voice(self) -> Voice:
        return Voice.for_reader(self.directory.library(), self._tags)

    def choose_language(self, tag: str) -> None:
        """The data directory is opened only for a language that may have been added at the desk."""
        if not self._shipped.language(tag):
            self.directory.library().require_readable(tag)
        self.requested_lang = tag

    def explain_usage(self, error: click.UsageError) -> str:
        say = self.plain_voice.say
        if isinstance(error, click.BadParameter) and error.param:
            name = error.param.opts[0] if isinstance(error.param, click.Option) else error.param.human_readable_name
            missing = isinstance(error, click.MissingParameter)
            cause = say("cli.missing", name=name) if missing else say("cli.bad-value", name=name, detail=error.message)
        elif isinstance(error, click.NoSuchOption):
            cause = say("cli.no-such-option", name=error.option_name)
        else:
            cause = say("cli.usage", detail=error.format_message())
        return f"{cause} {say('cli.see-help', command=error.ctx.command_path if error.ctx else 'judge')}"

    def close(self) -> None:
        if "directory" in vars(self):
            self.directory.close()


def _locale_tags() -> list[str]:
    """The user's languages, as gettext finds them; Windows has no such variables."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value.split(":")
    name = (locale.getlocale()[0] or "").partition("_")[0]
    return [locale.normalize(name.lower())]


def _set_data_dir(context: click.Context, _: click.Parameter, value: str | None) -> None:
    if value:
        context.obj.data_dir = Path(value)


def _set_language(context: click.Context, _: click.Parameter, value: str | None) -> None:
    if value:
        context.obj.choose_language(value)


data_option = click.option(
    "--data",
    metavar="DIR",
    callback=_set_data_dir,
    is_eager=True,
    expose_value=False,
    help="The data directory. Default: JUDGE_HOME, else your user's data directory.",
)
lang_option = click.option(
    "--lang",
    metavar="LANG",
    callback=_set_language,
    expose_value=False,
    help="The language to answer in. Default: the locale's, else es.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print what the JSON API would return.")


def with_terminal(command: Callable[..., object]) -> Callable[..., object]:
    """Gives a command the options that choose the language and the data directory, and the terminal that has them."""
    return lang_option(data_option(click.pass_obj(command)))


def describe(voice: Voice, problem: Problem) -> str:
    file = problem.place.file
    shown = file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
    level = voice.say("cli.error") if problem.is_error else voice.say("cli.warning")
    return f"{shown}:{problem.place.line}: {level}: {fault_text(voice, problem)}"


def echo_json(reply: Json) -> None:
    click.echo(json.dumps(reply, ensure_ascii=False, indent=2))
