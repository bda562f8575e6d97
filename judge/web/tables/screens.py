"""Looking at a table: its picture, its subjects, its history and its report."""

from flask import Blueprint, request

from judge.errors import NotFoundError
from judge.tables import history, undoing
from judge.tables.choices import events_about
from judge.tables.interview import ruling_of
from judge.tables.pacing import giving_way
from judge.web.tables.access import AT_TABLE, open_table, render
from judge.web.visitor import directory

blueprint = Blueprint("tables_screens", __name__, url_prefix=AT_TABLE)
blueprint.add_app_template_global(history.announced_result)
blueprint.add_app_template_global(ruling_of)

LATEST_SHOWN = 3
HISTORY_PAGE = 100


@blueprint.get("")
def screen(table_id: str, role: str) -> str:
    view = open_table(table_id, role)
    rules, entries = view.setup.rules, history.history(view)
    return render(
        "screen.html",
        view,
        prompts=list(rules.prompts(view.state)),
        actions=list(rules.actions(view.state)) if view.may_write() else [],
        latest=entries[-LATEST_SHOWN:],
        flagged=history.flagged(entries),
        changes=list(undoing.changes_by_last_undo(view)),
        undoable=undoing.last_undoable(view),
        redoable=undoing.last_redoable(view),
        next_game=directory().tables.next_game(table_id),
    )


@blueprint.get("/subjects/<subject>")
def subject_page(table_id: str, role: str, subject: str) -> str:
    view = open_table(table_id, role)
    if subject not in view.state.kinds:
        raise NotFoundError("error.page")
    return render("subject.html", view, subject=subject, drafts=events_about(view, subject))


@blueprint.get("/history")
def history_page(table_id: str, role: str) -> str:
    view = open_table(table_id, role)
    entries = history.history(view)
    if "flagged" in request.args:
        entries = history.flagged(entries)
    end = max(min(request.args.get("before", len(entries), type=int), len(entries)), 0)
    start = max(end - HISTORY_PAGE, 0)
    return render("history.html", view, entries=entries[start:end], earlier=start)


@blueprint.get("/report")
def report(table_id: str, role: str) -> str:
    view = open_table(table_id, role)
    started = directory().tables.summary(table_id).started
    # A sheet is for everyone to read, so it is made of what everyone knows.
    own_view, view = view, view.public
    prompts = list(view.setup.rules.prompts(view.state))
    return render(
        "report.html",
        view,
        entries=giving_way(history.history(view)),
        started=started.astimezone(),
        prompts=prompts,
        own_view=own_view,
    )


@blueprint.get("/options")
def options(table_id: str, role: str) -> str:
    return render("options.html", open_table(table_id, role))
