"""What is typed into the search box, at home or at a table: a few words, or a sentence that may hold a secret."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlencode

from flask import redirect, request
from flask.typing import ResponseReturnValue

from judge.checker import Question
from judge.errors import DataError, UserError
from judge.search.engine import LONGEST_QUERY
from judge.sentences.offers import Offers
from judge.sentences.people import Company
from judge.web.questions.parameters import READERS_OWN
from judge.web.questions.sealing import seal, unseal
from judge.web.rates import within_rate
from judge.web.tonight import tonights_game
from judge.web.visitor import directory, games, search_engine, voice
from judge.wording.offers import is_answered_outright, questions_of_rule, worth_showing
from judge.wording.search_results import Result, search_notices, word_results

SEALED = "said"
ROOM_FOR_A_SENTENCE = 256
RESULTS_SHOWN = 20


@dataclass
class Search:
    query: str
    game: str
    faq_only: bool = False
    company: Company | None = None
    """Who is at the table."""

    results: list[Result] = field(default_factory=list)
    offers: Offers = field(default_factory=Offers)
    offers_come_first: bool = False
    questions: list[Question] = field(default_factory=list)
    """Others that the first result's page offers."""
    notices: list[str] = field(default_factory=list)
    corrected: str | None = None
    indexed: int | None = None
    """How far the first index has come, in percent."""
    status: int = 200
    holds_secret: bool = False
    longest = LONGEST_QUERY

    @property
    def is_private(self) -> bool:
        """At a table, anything may hint at a secret."""
        return self.holds_secret or bool(self.company and self.query)

    def parameters(self, **choices: str) -> str:
        """For the page's address, which ends up in histories, logs and chats."""
        query = {SEALED: seal(self.query, ROOM_FOR_A_SENTENCE)} if self.is_private else {"q": self.query}
        filters: Mapping[str, str] = {} if self.company else {"game": self.game, "faq": "1" * self.faq_only}
        return urlencode({name: value for name, value in {**query, **filters, **choices}.items() if value})


def typed_query() -> str:
    if SEALED in request.args:
        return unseal(request.args[SEALED]) or ""
    return request.values.get("q", "")


def is_fragment() -> bool:
    return "partial" in request.args


def carry_out(search: Search) -> Search:
    # A person is shown the wait for the first index. A program simply waits.
    is_browser = is_fragment() or "text/html" in request.accept_mimetypes.values()
    search.indexed = directory().index.first_percent() if is_browser else None
    if SEALED in request.args and not search.query:
        search.notices = [voice().say("ask.sealed-elsewhere")]
    elif search.indexed is not None:
        search.holds_secret = directory().sentences().may_hold_secret(search.query[:LONGEST_QUERY], voice().lang)
    elif search.query.strip():
        try:
            _find(search)
        except UserError as error:
            if isinstance(error, DataError) and not is_browser:
                raise
            # Said under the search box, where it can be put right.
            search.notices, search.status = [voice().explain(error)], 400
    return search


def _find(search: Search) -> None:
    query, game, lang, reader = search.query, search.game, voice().lang, directory().sentences()
    found = search_engine().search(query, game=game, faq_only=search.faq_only, limit=RESULTS_SHOWN)
    offers = reader.offers(query, found, lang, game, tonights_game() or "", search.company)
    search.results = word_results(voice(), found)
    search.holds_secret = offers.mention_secret or reader.names_secret(query, lang, found.confident)
    search.offers = Offers() if search.faq_only else worth_showing(found, offers)
    search.offers_come_first = search.offers.confident and not is_answered_outright(found, offers)
    if not search.offers_come_first:
        search.questions = [] if search.company else questions_of_rule(games(), found, search.offers)
        search.notices = search_notices(voice(), found)
        search.corrected = None if search.is_private else found.corrected
    # Not for each keystroke: the page asks once more when the typing has stopped.
    is_final = not is_fragment() or "settled" in request.args
    is_missed = not (found.confident or offers.confident or search.faq_only or search.is_private)
    if is_final and is_missed and within_rate("missed-search") and not reader.may_hold_secret(query, lang):
        with suppress(DataError):
            directory().inbox.note_missed_search(query, lang, game)


def respond(search: Search, path: str, page: Callable[[], str], fragment: Callable[[], str]) -> ResponseReturnValue:
    """A sentence is posted, or taken out of an address that it was typed into."""
    if is_fragment():
        return fragment(), search.status
    if search.status == 200 and (request.method == "POST" or (search.is_private and SEALED not in request.args)):
        choices = {name: request.args[name] for name in READERS_OWN if name in request.args}
        return redirect(f"{path}?{search.parameters(**choices)}".removesuffix("?"), 303)
    return page(), search.status
