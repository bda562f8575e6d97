"""The app's templates in one language, without the app."""

from jinja2 import Environment

from judge.games.catalogue import Catalogue
from judge.library.voice import Voice
from judge.wording.book_pictures import without_figures
from judge.wording.passages import passage_url
from judge.wording.templates import set_up_templates


class Renderer:
    def __init__(self, voice: Voice, games: Catalogue) -> None:
        self.voice, self.games = voice, games
        self.templates = Environment(autoescape=True)
        set_up_templates(self.templates, lambda: voice, lambda: games)
        # The app seals the addresses of a secret's rules. Here they are never requested.
        self.templates.globals["citation_url"] = passage_url
        self.templates.globals["is_offline"] = True

    def __call__(self, template: str, macro: str, **arguments: object) -> str:
        html = getattr(self.templates.get_template(f"{template}.html").module, macro)(**arguments)
        return without_figures(str(html))
