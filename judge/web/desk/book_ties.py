"""The preview in which a book is paired with another, or has its FAQ entries hung under their rules."""

from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from judge.errors import DataError, NotFoundError, UserError
from judge.library.units import Tie, TieKind
from judge.making.book_ties import Tying, candidates
from judge.making.passage_choices import PassageChoices
from judge.web.desk.club_games import require_reviewer
from judge.web.visitor import directory, voice
from judge.wording.book_contents import reading_url

blueprint = Blueprint("desk_ties", __name__, url_prefix="/desk/books")

ROWS_PER_PAGE = 40


@blueprint.route("/tie/<any(edition, faq):kind>/<path:book_id>", methods=["GET", "POST"])
def tie(kind: TieKind, book_id: str) -> ResponseReturnValue:
    """A long book's doubtful passages come first, and with `start` all of them in order. Each page is saved."""
    require_reviewer()
    library, form, start = voice().library, request.form, request.args.get("start", type=int)
    if book_id not in library.books:
        raise NotFoundError("error.book", id=book_id)
    book = library.books[book_id]
    others = candidates(library, book, kind)
    earlier = [book.tie.other] if book.tie and book.tie.kind == kind else []
    tying = Tying(library, book_id, kind, request.values.get("other", [*earlier, *others, ""][0]))
    choices = PassageChoices(voice(), book.game, tying.targets)
    typed = {one.id: form[one.id] for one in tying.passages if one.id in form}
    named, faults = _named(typed, choices)
    # `shown:ID` is the match that the page had proposed, and a row that was corrected before has none.
    corrections = {one: target for one, target in named.items() if target != form.get(f"shown:{one}")}
    links = tying.proposal(corrections)
    unsure = tying.unsure(links) - corrections.keys()
    faults |= dict.fromkeys(tying.repeated(links), voice().say("ties.repeated"))
    problem, seen = voice().say("ties.mend-marked") if faults else "", form.get("seen", tying.mark)
    if not faults and any(links[one] != target for one, target in named.items()):
        problem = voice().say("ties.matched-again")
    action = form.get("do", "")
    if action.startswith("save") and not problem:
        # A doubtful match that is on another page waits until someone has seen it.
        decided = {one: target for one, target in links.items() if one in typed or one not in unsure}
        try:
            directory().ties.tie(book_id, Tie(kind, tying.other, decided), seen)
        except DataError:
            raise
        except UserError as error:
            problem, seen = voice().explain(error), tying.mark
        else:
            return redirect(_next_url(tying, action.partition(" ")[2], is_done=len(decided) == len(links)), 303)
    is_in_order = start is not None or not unsure or len(tying.passages) <= ROWS_PER_PAGE
    start = max(start or 0, 0)
    listed = tying.passages[start:] if is_in_order else [one for one in tying.passages if one.id in unsure]
    rows = [one for one in tying.passages if one.id in typed or one.id in faults] if typed else listed[:ROWS_PER_PAGE]
    page = render_template(
        "desk/tie.html",
        tying=tying,
        others=others,
        choices=choices,
        links=links,
        typed=typed,
        corrections=corrections,
        unsure=unsure,
        faults=faults,
        problem=problem,
        seen=seen,
        rows=rows,
        following=0 if not is_in_order else start + ROWS_PER_PAGE if len(listed) > ROWS_PER_PAGE else None,
    )
    return page, 422 if problem else 200


def _named(typed: dict[str, str], choices: PassageChoices) -> tuple[dict[str, str], dict[str, str]]:
    """By passage: the one that its box names, and why for each box that names none."""
    named, faults = {}, {}
    for passage, name in typed.items():
        try:
            named[passage] = choices.find(name) if name.strip() else ""
        except UserError as error:
            faults[passage] = voice().explain(error)
    return named, faults


def _next_url(tying: Tying, start: str, *, is_done: bool) -> str:
    if start or not is_done:
        return f"{request.path}?{urlencode({'other': tying.other} | ({'start': start} if start else {}))}"
    if tying.kind == "faq":
        return f"/games/{tying.book.game}/faq"
    return reading_url(tying.targets[0].id, tying.book).partition("#")[0]


@blueprint.post("/untie")
def untie() -> ResponseReturnValue:
    require_reviewer()
    directory().ties.untie(request.form.get("book", ""))
    return redirect("/desk/books", 303)
