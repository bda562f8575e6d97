"""A chart's form."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from judge.errors import UserError
from judge.making.charts import WrittenChart, blank_chart, chart_part, stored_chart, without_chart
from judge.making.drafts import ChartLine, Named
from judge.web.desk.club_games import require_reviewer
from judge.web.desk.draft_fields import MOST_COLUMNS, sent_chart
from judge.web.desk.making import bench_of, in_files_page, mark_for_form, overview_url, revise, save
from judge.web.desk.unsent import hand_back

blueprint = Blueprint("desk_charts", __name__, url_prefix="/desk/make/<game>/charts")
blueprint.register_error_handler(UserError, hand_back)


@blueprint.route("/new", methods=["GET", "POST"], defaults={"name": ""})
@blueprint.route("/<name>", methods=["GET", "POST"])
def chart(game: str, name: str) -> ResponseReturnValue:
    require_reviewer()
    bench, action, faults = bench_of(game), request.form.get("do", ""), []
    if name and action == "remove" and not (faults := revise(bench, without_chart(bench, name), chart_part(name))):
        return redirect(overview_url(game), 303)
    name = name if name in bench.charts else ""
    draft = stored_chart(bench, name) if name else blank_chart()
    if draft is None:
        return in_files_page(game, bench.chart_title(name), chart_part(name), faults)
    draft, focus = sent_chart(name) if request.method == "POST" else draft, ""
    if action == "add-line":
        draft.lines.append(ChartLine(cells=[Named()] * len(draft.columns)))
        focus = f"line-{len(draft.lines)}"
    elif action == "add-column" and len(draft.columns) < MOST_COLUMNS:
        for cells in (draft.columns, *(line.cells for line in draft.lines)):
            cells.append(Named())
        focus = f"column-{len(draft.columns)}"
    written = WrittenChart(bench, draft)
    if action == "save":
        faults = save(bench, written, written.faults, chart_part(written.name))
        if not faults:
            return redirect(overview_url(game), 303)
    context = {"faults": faults, "focus": focus, "seen": mark_for_form(game, chart_part(name))}
    page = render_template("desk/make_chart.html", game=game, bench=bench, draft=draft, written=written, **context)
    return page, 422 if faults else 200
