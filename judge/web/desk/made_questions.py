"""A question's form. Every button but Save only sends it back changed, so it needs no script."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from judge.errors import UserError
from judge.making import drafts
from judge.making.bench import Bench
from judge.making.drafts import FactDraft, QuestionDraft, RowDraft
from judge.making.question_reading import blank_question, is_reusable, question_on_chart, stored_fact, stored_question
from judge.making.question_writing import WrittenQuestion, question_part, without_question
from judge.making.trials import conditions_for, try_out
from judge.web.desk.club_games import require_reviewer
from judge.web.desk.draft_fields import sent_question
from judge.web.desk.making import bench_of, in_files_page, mark_for_form, overview_url, revise, save
from judge.web.desk.unsent import hand_back

blueprint = Blueprint("desk_questions", __name__, url_prefix="/desk/make/<game>/questions")
blueprint.register_error_handler(UserError, hand_back)

MOST_GAPS = 8


@blueprint.route("/new", methods=["GET", "POST"], defaults={"name": ""})
@blueprint.route("/<name>", methods=["GET", "POST"])
def question(game: str, name: str) -> ResponseReturnValue:
    require_reviewer()
    bench, faults = bench_of(game), []
    action, _, subject = request.form.get("do", "").partition(" ")
    if (
        name
        and action == "remove"
        and not (faults := revise(bench, without_question(bench, name), question_part(name)))
    ):
        return redirect(overview_url(game), 303)
    # Someone may have removed it while this form was open, and then it is saved as a new one.
    name = name if name in bench.questions else ""
    draft = _draft(bench, name)
    if draft is None:
        return in_files_page(game, bench.question_title(name), question_part(name), faults)
    focus = _rearrange(bench, draft, action, subject)
    written = WrittenQuestion(bench, draft)
    answers = {key.removeprefix("try-"): value for key, value in request.form.items() if key.startswith("try-")}
    trial = try_out(bench, written, answers)
    if action == "save":
        faults = save(bench, written, [*written.lacks, *trial.faults], question_part(written.name))
        if not faults:
            return redirect(overview_url(game), 303)
    used = {fact.name for fact in draft.facts}
    page = render_template(
        "desk/make_question.html",
        game=game,
        bench=bench,
        draft=draft,
        written=written,
        trial=trial,
        answers=answers,
        faults=faults,
        focus=focus,
        seen=mark_for_form(game, question_part(name)),
        reusable=[fact for fact in bench.facts if fact not in used and is_reusable(bench, fact)],
        kinds=drafts,
        most_gaps=MOST_GAPS,
    )
    return page, 422 if faults else 200


def _draft(bench: Bench, name: str) -> QuestionDraft | None:
    stored = stored_question(bench, name) if name else blank_question()
    if stored and request.method == "POST":
        return sent_question(name)
    chart = request.args.get("chart", "")
    return question_on_chart(bench, chart) if not name and chart in bench.charts else stored


def _rearrange(bench: Bench, draft: QuestionDraft, action: str, subject: str) -> str:
    """Returns the id of what its user goes on with."""
    number = int(subject) if subject.isascii() and subject.isdigit() and len(subject) < 9 else 0
    slot, rows = draft.next_slot(), draft.rows
    if action == "add-fact":
        draft.facts.append(FactDraft(slot))
        return f"fact-{slot}"
    if action == "use-fact" and subject in bench.facts and all(fact.name != subject for fact in draft.facts):
        draft.facts = [*(fact for fact in draft.facts if not fact.is_blank), stored_fact(bench, subject, slot)]
        return f"fact-{slot}"
    if action == "remove-fact":
        draft.facts = [fact for fact in draft.facts if fact.slot != number]
    elif action == "add-row":
        rows.append(RowDraft())
        return f"row-{len(rows)}"
    elif action == "cover":
        written = WrittenQuestion(bench, draft)
        trial = try_out(bench, written, {})
        if trial.question and 0 < number <= len(trial.gaps):
            row = RowDraft(list(conditions_for(trial.question, written, trial.gaps[number - 1])))
            draft.rows = [*written.rows.values(), row]
            return f"row-{len(draft.rows)}"
    elif action == "remove-row" and 0 < number <= len(rows):
        del rows[number - 1]
    elif action == "raise-row" and 1 < number <= len(rows):
        rows.insert(number - 2, rows.pop(number - 1))
        return f"row-{number - 1}"
    return subject if action == "try" else ""
