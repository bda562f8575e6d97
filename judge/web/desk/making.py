"""A club's game at the desk: what it has so far, and its name."""

from dataclasses import fields
from pathlib import PurePosixPath

from flask import Blueprint, g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from judge.club_games.checking import FaultsError
from judge.errors import ConflictError, DataError, UserError
from judge.library.units import Problem
from judge.making.amendments import Amendment, Part
from judge.making.bench import Bench
from judge.making.book_ties import candidates
from judge.making.charts import WrittenChart
from judge.making.names import tidy
from judge.making.naming import NAMING_PART, Naming, stored_naming
from judge.making.question_writing import WrittenQuestion
from judge.web.desk.access import account
from judge.web.desk.club_games import require_reviewer
from judge.web.desk.unsent import hand_back
from judge.web.visitor import directory, site, voice
from judge.wording.faults import fault_text

blueprint = Blueprint("desk_making", __name__, url_prefix="/desk/make/<game>")
blueprint.register_error_handler(UserError, hand_back)
blueprint.add_app_template_global(candidates, "tie_candidates")

MOST_FAULTS = 20


def bench_of(game: str) -> Bench:
    return Bench(directory().workshop.game(game), voice())


def overview_url(game: str) -> str:
    return f"/desk/make/{game}?saved"


def revise(bench: Bench, amendment: Amendment, part: Part) -> list[str]:
    """What stopped it from being saved, if anything."""
    try:
        directory().workshop.revise(bench.game.slug, amendment, part, request.form.get("seen", ""), account().name)
    except FaultsError as error:
        return [in_words(bench, problem) for problem in error.problems[:MOST_FAULTS]]
    except DataError:
        raise
    except UserError as error:
        g.has_seen_conflict = isinstance(error, ConflictError)
        return [voice().explain(error)]
    return []


def save(bench: Bench, written: WrittenChart | WrittenQuestion, known: list[UserError], part: Part) -> list[str]:
    """What stopped it from being saved, if anything. `known` are the faults that its form has found."""
    faults = list(map(voice().explain, known))
    # A new one with a title that is taken may be a double tap, which changes nothing and so succeeds.
    if not faults and not (written.draft.name and written.repeats_title):
        faults = revise(bench, written.amendment(), part)
        if not faults:
            return []
    return [voice().say("making.title-taken")] if written.repeats_title else faults


def in_files_page(game: str, title: str, part: Part, faults: list[str]) -> ResponseReturnValue:
    """For a question or chart that its form cannot hold."""
    context = {"title": title, "faults": faults, "seen": mark_for_form(game, part)}
    return render_template("desk/make_in_files.html", game=game, **context), 422 if faults else 200


def mark_for_form(game: str, part: Part) -> str:
    """Whoever has been told of a conflict may save over it."""
    is_afresh = request.method == "GET" or g.get("has_seen_conflict")
    return directory().workshop.mark(game, part) if is_afresh else request.form.get("seen", "")


def in_words(bench: Bench, problem: Problem) -> str:
    """By the title of its question or chart, since nobody here has seen a file."""
    file = PurePosixPath(problem.place.file.as_posix())
    titles = {"questions": bench.question_title, "cases": bench.question_title, "charts": bench.chart_title}
    is_lost = problem.key == "lint.dangling"
    fault = voice().say("making.cites-nothing") if is_lost else fault_text(voice(), problem)
    where = titles[file.parent.name](file.stem) if file.parent.name in titles else f"{file}:{problem.place.line}"
    return voice().say("making.fault-in", place=where, fault=fault)


@blueprint.get("")
def overview(game: str) -> ResponseReturnValue:
    library = voice().library
    if not library.require_game(game).place:
        return redirect(f"/desk/make/{game}/name", 303)
    bench = bench_of(game)
    faults = dict.fromkeys(in_words(bench, one) for one in directory().workshop.errors(bench.game, library))
    context = {"books": library.books_of(game), "faults": list(faults)[:MOST_FAULTS], "is_private": site().behind_proxy}
    return render_template("desk/make.html", game=game, bench=bench, **context)


@blueprint.route("/name", methods=["GET", "POST"])
def name(game: str) -> ResponseReturnValue:
    require_reviewer()
    library = voice().library
    books = library.books_of(game)
    bench = bench_of(game) if library.require_game(game).place else None
    naming = stored_naming(bench) if bench else Naming(books[0].title, licence=voice().say("making.no-licence"))
    languages, faults = list(dict.fromkeys(book.lang for book in books)), []
    if request.method == "POST":
        naming = Naming(**{one.name: tidy(request.form.get(one.name, "")) for one in fields(Naming)})
        lang = request.form.get("language", "")
        try:
            if bench:
                faults = revise(bench, naming.amendment(bench.table("game.toml")), NAMING_PART)
            else:
                directory().workshop.adopt(game, naming, lang if lang in languages else languages[0])
        except DataError:
            raise
        except UserError as error:
            faults = [voice().explain(error)]
        if not faults:
            return redirect(overview_url(game), 303)
    seen = mark_for_form(game, NAMING_PART) if bench else ""
    context = {"bench": bench, "naming": naming, "languages": languages, "faults": faults, "seen": seen}
    return render_template("desk/make_name.html", game=game, **context), 422 if faults else 200
