"""The log of the tables' public rulings, for reviewers."""

import re
from contextlib import suppress
from datetime import date

from flask import Blueprint, Response, render_template, request

from judge.desk.translation_files.csv_file import as_text
from judge.errors import UserError
from judge.tables.club_log import LoggedRuling, open_questions
from judge.tables.export_file import YEARS
from judge.web.desk.club_rulings import reviewer
from judge.web.visitor import directory, games, voice
from judge.wording.club_log import by_day, log_rows, logged_table, logged_text

blueprint = Blueprint("desk_log", __name__, url_prefix="/desk")
blueprint.add_app_template_global(logged_table)
blueprint.add_app_template_global(logged_text)

PAGE = 200
MOST_OPEN_SHOWN = 10
# A spreadsheet that is set to part cells at semicolons, as in Spain, would begin a new cell there.
FORMULA_AFTER_SEMICOLON = re.compile(r"(;[\s\"]*)(?=[=+\-@＝＋－＠])")


def _filters() -> dict[str, str]:
    return {name: request.args[name] for name in ("game", "question", "day") if request.args.get(name)}


def _day(typed: str) -> date:
    with suppress(ValueError):
        if (day := date.fromisoformat(typed)).year in YEARS:
            return day
    raise UserError("error.day", value=typed)


def _rulings() -> list[LoggedRuling]:
    reviewer()
    filters = _filters()
    day = _day(filters["day"]) if "day" in filters else None
    return directory().club_log.read(filters.get("game", ""), filters.get("question", ""), day)


@blueprint.get("/log")
def log() -> str:
    rulings, start = _rulings(), max(request.args.get("start", 0, type=int), 0)
    return render_template(
        "desk/log.html",
        filters=_filters(),
        games=games().tables,
        days=by_day(rulings[start : start + PAGE]),
        open_questions=open_questions(rulings)[:MOST_OPEN_SHOWN],
        following=start + PAGE if start + PAGE < len(rulings) else None,
    )


@blueprint.get("/log.csv")
def log_file() -> Response:
    rows = ([FORMULA_AFTER_SEMICOLON.sub(r"\1'", cell) for cell in row] for row in log_rows(voice(), _rulings()))
    download = {"Content-Disposition": f"attachment; filename=judge-log-{date.today()}.csv"}
    return Response(as_text(rows), mimetype="text/csv", headers=download)
