"""Questions at a table. The address holds only what differs from the table's facts, and stores nothing."""

from urllib.parse import urlencode

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from judge.checker import Question
from judge.checker.answers import Answers
from judge.checker.deciding import Ruling, decide
from judge.checker.facts import UNKNOWN, spell
from judge.errors import FactError
from judge.play import CHART_ROLL, About, Binding, Check, Draft
from judge.replies.tables import announcement
from judge.tables.history import house_rulings
from judge.tables.log import View
from judge.tables.rulings import Interview, find_binding, read_about, remembering
from judge.tables.setup import bindings, questions_of
from judge.web.checks import by_moment, facts_in_address
from judge.web.reader import voice
from judge.web.tables.access import AT_TABLE, SINCE, begun_at, open_table, render, table_url
from judge.web.tables.recording import submit

blueprint = Blueprint("tables_rulings", __name__, url_prefix=AT_TABLE)

ABOUT = "about."


@blueprint.app_template_global()
def table_check_url(view: View, check: Check) -> str:
    about = {f"{ABOUT}{role}": value for role, value in check.about.items()}
    facts = {name: spell(value) for name, value in check.facts.items()}
    return table_url(view, f"/checks/{check.question}", **about, **facts, since=begun_at(view))


@blueprint.get("/checks")
def checks(table_id: str, role: str) -> str:
    view = open_table(table_id, role)

    def url(question: Question) -> str:
        return table_check_url(view, Check(question.name))

    return render("checks.html", view, groups=by_moment(questions_of(view.setup.game)), url=url)


@blueprint.get("/checks/<name>")
def check(table_id: str, role: str, name: str) -> ResponseReturnValue:
    view = open_table(table_id, role)
    binding = find_binding(view.setup, name)
    about = _about(view, binding)
    if not _in_address() and (presumed := binding.presume(view.public.state)):
        about_whom = {f"{ABOUT}{who}": value for who, value in presumed.items()}
        return redirect(table_url(view, f"/checks/{name}", **about_whom, **request.args))
    if missing := next((who for who in binding.about if who.name not in about), None):
        taken = [about[who.name] for who in binding.about if who.name in about]
        choices = [value for value in view.state.options(missing) if value not in taken]
        return render("about.html", view, binding=binding, about=about, who=missing, choices=choices)

    interview = _interview(view, binding)
    ruling = decide(interview.answers)

    def url(answers: Answers, change: str = "") -> str:
        given = {fact: spell(value) for fact, value in answers.given.items() if _differs(interview, fact, value)}
        # A fact of the table's that a what-if contradicts is left empty, to be asked again.
        dropped = {fact: "" for fact in [*_asked_again(), *interview.from_table] if fact not in answers.given}
        roll = {name: text for name, text in facts_in_address() if name == CHART_ROLL.name}
        more = urlencode(given | dropped | roll | ({"change": change} if change else {}))
        return f"{table_check_url(view, Check(name, about))}&{more}".rstrip("&")

    chart = interview.chart(view, ruling)
    if chart and chart.key is CHART_ROLL and CHART_ROLL.name not in request.args:
        return render("roll.html", view, binding=binding, fact=CHART_ROLL)
    return render(
        "check.html",
        view,
        interview=interview,
        ruling=ruling,
        url=url,
        changing=binding.question.fact(request.args["change"]) if "change" in request.args else None,
        unused=interview.from_table.keys() - _facts_used(ruling),
        follow_up=_follow_up(view, interview, ruling),
        is_private=interview.is_private(ruling),
        chart=chart if chart and not chart.fact and chart.key.name in interview.keys else None,
        savable=interview.savable(view),
        consequences=interview.consequences(view),
        house_rulings=[event for event in house_rulings(view) if event.fields.get("question") == name],
    )


@blueprint.post("/checks/<name>")
def act_on_ruling(table_id: str, role: str, name: str) -> ResponseReturnValue:
    def drafts(view: View) -> list[Draft]:
        interview = _interview(view, find_binding(view.setup, name))
        match request.form.get("do"):
            case "save":
                return interview.savable(view)
            case "remember":
                chart = interview.chart(view, decide(interview.answers))
                is_rolled = chart and chart.key.name in interview.keys
                return [remembering(chart, interview.keys, request.form.get("text"))] if chart and is_rolled else []
            case "record":
                return [*interview.savable(view), *interview.consequences(view)]
        return announcement(voice().library, view, interview)

    return submit(table_id, role, drafts)


def _about(view: View, binding: Binding) -> About:
    typed = {who.name: request.args.get(f"{ABOUT}{who.name}") for who in binding.about}
    about = {who.name: who.parse(text) for who in binding.about if (text := typed[who.name])}
    return read_about(binding, view.state, about)


def _in_address() -> list[tuple[str, str]]:
    return [(name, text) for name, text in facts_in_address() if name != SINCE]


def _asked_again() -> tuple[str, ...]:
    return tuple(fact for fact, text in _in_address() if not text)


def _interview(view: View, binding: Binding) -> Interview:
    about = _about(view, binding)
    if request.method == "POST" and len(about) < len(binding.about):
        raise FactError("error.field-missing", field="about")
    typed = [(fact, text) for fact, text in _in_address() if text and not fact.startswith(ABOUT)]
    given = Answers.from_text(binding.question, [pair for pair in typed if pair[0] != CHART_ROLL.name]).given
    roll = {CHART_ROLL.name: CHART_ROLL.parse(request.args.get(CHART_ROLL.name, UNKNOWN))}
    return Interview.conduct(view, binding, about, {**given, **roll}, _asked_again())


def _differs(interview: Interview, fact: str, value: object) -> bool:
    return fact not in interview.from_table or interview.from_table[fact] != value


def _facts_used(ruling: Ruling) -> set[str]:
    in_steps = {name for step in ruling.steps for name in step.rests_on}
    return in_steps | {variation.fact.name for variation in [*ruling.changes, *ruling.alternatives]}


def _follow_up(view: View, interview: Interview, ruling: Ruling) -> tuple[Question, str] | None:
    follow_up = ruling.verdict.follow_up if ruling.verdict else None
    if follow_up is None:
        return None
    binding = bindings(view.setup.rules)[follow_up.question.partition("/")[2]]
    carried = {who.name: interview.about[who.name] for who in binding.about if who.name in interview.about}
    if binding is interview.binding and binding.goes_round:
        carried["player"] = view.state.after(str(carried["player"]))[0]
    return binding.question, table_check_url(view, Check(binding.question.name, carried, follow_up.facts))
