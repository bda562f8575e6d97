"""Questions at a table. The address holds only what differs from the table's facts, and stores nothing."""

from dataclasses import replace

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from judge.checker import Question
from judge.checker.answers import Answers
from judge.checker.deciding import Ruling, decide
from judge.errors import FactError
from judge.tables.announcements import announcement
from judge.tables.interview import Interview, read_about
from judge.tables.log import View
from judge.tables.what_ifs import contradicted, ruled_out
from judge.tabletop import About, Binding, Check, Draft
from judge.web.questions.keypad import read_typed
from judge.web.questions.parameters import CHANGE, TYPED, is_sealed_elsewhere, sort_parameters
from judge.web.tables.access import AT_TABLE, open_table, render, table_url
from judge.web.tables.question_addresses import ABOUT, AnswerLinks, TableAddress
from judge.web.tables.recording import submit
from judge.web.visitor import directory

blueprint = Blueprint("tables_questions", __name__, url_prefix=AT_TABLE)


@blueprint.app_template_global()
def table_check_url(view: View, check: Check) -> str:
    return TableAddress.of(view, check).url()


@blueprint.get("/checks/<name>")
def check(table_id: str, role: str, name: str) -> ResponseReturnValue:
    view = open_table(table_id, role)
    address = TableAddress.requested(view, name)
    binding = view.setup.rules.binding(address.name)
    about = _about(address, binding)
    if not (address.parameters or address.origin) and (presumed := binding.presume(view.public.state)):
        about_whom = {f"{ABOUT}{who}": value for who, value in presumed.items()}
        return redirect(table_url(view, f"/checks/{name}", **about_whom, **request.args))
    # The language switch would otherwise repeat a secret that was typed into the address.
    page = {"address": address, "here": address.url, "is_sealed_elsewhere": is_sealed_elsewhere()}
    if missing := next((who for who in binding.about if who.name not in about), None):
        taken = [about[who.name] for who in binding.about if who.name in about]
        choices = [value for value in view.state.options(missing) if value not in taken]
        return render("choose_subject.html", view, binding=binding, about=about, who=missing, choices=choices, **page)

    interview = _interview(address, binding)
    parameters = dict(address.parameters)
    typed = read_typed(interview.answers, parameters.get(CHANGE, ""))
    if typed and typed.number is not None:
        return redirect(AnswerLinks(address, interview).answer_url(typed.fact, typed.number), 303)
    ruling = decide(interview.answers)
    follow_up = _follow_up(address, interview, ruling)
    return render(
        "check.html",
        view,
        interview=interview,
        ruling=ruling,
        what_if=contradicted(view, binding, about, interview.said),
        links=AnswerLinks(address, interview),
        changing=binding.question.fact(parameters[CHANGE]) if CHANGE in parameters else None,
        refused=typed,
        unused=interview.unused(ruling),
        unused_parameters=sort_parameters(address.answers, binding.question.facts)[1],
        follow_up=follow_up,
        goes_on=follow_up is not None and not view.setup.rules.binding(follow_up[0].name).is_later,
        is_private=interview.is_private(ruling),
        savable=interview.savable(view),
        consequences=interview.consequences(view),
        **page,
    )


@blueprint.post("/checks/<name>")
def act_on_ruling(table_id: str, role: str, name: str) -> ResponseReturnValue:
    if TYPED in request.form:
        return check(table_id, role, name)
    if is_sealed_elsewhere():
        # Without its answers, this would record some other ruling.
        raise FactError("check.sealed-elsewhere")

    def drafts(view: View) -> list[Draft]:
        address = TableAddress.requested(view, name)
        interview = _interview(address, view.setup.rules.binding(address.name))
        match request.form.get("do"):
            case "save":
                return interview.savable(view)
            case "record":
                return [*interview.savable(view), *interview.consequences(view)]
        return announcement(directory().tables.scribe, view, interview)

    return submit(table_id, role, drafts)


def _about(address: TableAddress, binding: Binding) -> About:
    typed = dict(address.about)
    about = {who.name: who.parse(text) for who in binding.about if (text := typed.get(f"{ABOUT}{who.name}"))}
    return read_about(binding, address.view.state, about)


def _interview(address: TableAddress, binding: Binding) -> Interview:
    about = _about(address, binding)
    if request.method == "POST" and len(about) < len(binding.about):
        raise FactError("error.field-missing", field="about")
    typed, _ = sort_parameters(address.answers, binding.question.facts)
    answered = [(fact, text) for fact, text in typed if text]
    given = Answers.from_text(binding.question, answered).given
    ask_again = tuple(fact for fact, text in typed if not text)
    ask_again += ruled_out(address.view, binding, about, given)
    return Interview.conduct(address.view, binding, about, given, ask_again)


def _follow_up(address: TableAddress, interview: Interview, ruling: Ruling) -> tuple[Question, str] | None:
    check = interview.follow_up(address.view, ruling)
    if check is None:
        return None
    following = TableAddress.of(address.view, check)
    if address.origin or interview.is_private(ruling):
        following = replace(following, origin=address.origin or address)
    return address.view.setup.rules.binding(check.question).question, following.url()
