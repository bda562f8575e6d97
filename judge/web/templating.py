"""Jinja, set up for our templates."""

from collections.abc import MutableMapping
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2 import FileSystemLoader

from judge import paths

SELDOM_USED = ("desk/", "offline/")


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Ours never change once the application is made, and Jinja's ChainMap is slow to copy for each import."""
        return {**self.globals, **(d or {})}


def set_up_templates(app: Flask) -> None:
    app.jinja_environment = Templates
    loader = FileSystemLoader([paths.TEMPLATES, paths.PACKAGE / "games"])
    app.jinja_options = {"loader": loader, "trim_blocks": True, "lstrip_blocks": True}


def compile_templates(app: Flask) -> None:
    """After a restart, a hall's phones would all wait for it."""
    for name in app.jinja_env.list_templates(["html"]):
        if not name.startswith(SELDOM_USED):
            app.jinja_env.get_template(name)
