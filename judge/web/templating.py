"""Where templates come from."""

import threading
from collections.abc import MutableMapping
from typing import Any

from jinja2 import Environment, FileSystemLoader, Template

from judge import paths


class Templates(FileSystemLoader):
    """Compiles each once. After a restart a hall's phones all ask for the same page, and every thread would."""

    def __init__(self) -> None:
        super().__init__([paths.TEMPLATES, paths.PACKAGE / "games"])
        self._compiling = threading.Lock()
        self._compiled: dict[str, Template] = {}

    def load(self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None) -> Template:
        with self._compiling:
            if name not in self._compiled or not self._compiled[name].is_up_to_date:
                self._compiled[name] = super().load(environment, name, globals)
            return self._compiled[name]
