"""The preview in which a book is paired with another, or has its FAQ entries hung under their rules."""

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

ROWS_PER_PAGE = 300


@blueprint.route("/tie/<any(edition, faq):kind>/<path:book_id>", methods=["GET", "POST"])
def tie(kind: TieKind, book_id: str) -> ResponseReturnValue:
    require_reviewer()
    library, form = voice().library, request.form
    if book_id not in library.books:
        raise NotFoundError("error.book", id=book_id)
    book = library.books[book_id]
    others = candidates(library, book, kind)
    earlier = [book.tie.other] if book.tie and book.tie.kind == kind else []
    tying = Tying(library, book_id, kind, request.values.get("other", [*earlier, *others, ""][0]))
    choices, links = PassageChoices(voice(), book.game, tying.targets), tying.proposal()
    unsure = tying.unsure(links)
    typed = {one.id: form[one.id] for one in tying.passages if one.id in form}
    faults = _take_in(typed, choices, links)
    faults |= dict.fromkeys(tying.repeated(links), voice().say("ties.repeated"))
    problem, seen = voice().say("ties.mend-marked") if faults else "", form.get("seen", tying.mark)
    if form.get("do") == "save" and not faults:
        # A doubtful pair that is on another page of the preview waits until someone has seen it.
        decided = {passage: target for passage, target in links.items() if passage in typed or passage not in unsure}
        try:
            directory().ties.tie(book_id, Tie(kind, tying.other, decided), seen)
        except DataError:
            raise
        except UserError as error:
            problem, seen = voice().explain(error), tying.mark
        else:
            return redirect(request.full_path if len(decided) < len(links) else _result_url(tying), 303)
    rows = sorted(tying.passages, key=lambda one: (one.id not in faults, one.id not in unsure))
    start = max(request.args.get("start", 0, type=int), 0)
    page = render_template(
        "desk/tie.html",
        tying=tying,
        others=others,
        choices=choices,
        links=links,
        typed=typed,
        unsure=unsure,
        faults=faults,
        problem=problem,
        seen=seen,
        rows=[one for one in rows if one.id in typed or one.id in faults] if typed else rows[start:][:ROWS_PER_PAGE],
        more=start + ROWS_PER_PAGE if start + ROWS_PER_PAGE < len(rows) else None,
    )
    return page, 422 if problem else 200


def _take_in(typed: dict[str, str], choices: PassageChoices, links: dict[str, str]) -> dict[str, str]:
    """Returns why, for each passage whose box names no other."""
    faults = {}
    for passage, name in typed.items():
        try:
            links[passage] = choices.find(name) if name.strip() else ""
        except UserError as error:
            links[passage], faults[passage] = "", voice().explain(error)
    return faults


def _result_url(tying: Tying) -> str:
    if tying.kind == "faq":
        return f"/games/{tying.book.game}/faq"
    return reading_url(tying.targets[0].id, tying.book).partition("#")[0]


@blueprint.post("/untie")
def untie() -> ResponseReturnValue:
    require_reviewer()
    directory().ties.untie(request.form.get("book", ""))
    return redirect("/desk/books", 303)
