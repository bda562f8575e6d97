"""Everything under /desk needs an account, and every form there a token."""

import secrets
from typing import cast
from urllib.parse import urlencode

from flask import Blueprint, Response, g, redirect, render_template, request, session
from flask.typing import ResponseReturnValue

from judge.desk.accounts import Account, normal_name
from judge.desk.files import LARGEST_FILE
from judge.errors import ForbiddenError, UserError
from judge.library.importing.limits import MAX_BYTES
from judge.web.rates import forgive, require_rate
from judge.web.reader import service, voice

blueprint = Blueprint("signing_in", __name__, url_prefix="/desk")

# A previewed file of translations comes back in base64, which is a third longer.
LARGEST_FIELD = LARGEST_FILE * 3 // 2
LARGEST_UPLOAD = MAX_BYTES + 1024 * 1024
OPEN_TO_ALL = ("/desk/sign-in", "/desk/first-account")


def account() -> Account:
    return cast(Account, g.account)


@blueprint.app_template_global()
def csrf_token() -> str:
    return str(session.setdefault("csrf", secrets.token_urlsafe(18)))


@blueprint.before_app_request
def guard_the_desk() -> ResponseReturnValue | None:
    if request.path != "/desk" and not request.path.startswith("/desk/"):
        return None
    found = service().accounts.find(session.get("name", ""))
    g.account = found if found and found.session_key == session.get("key") else None
    if g.account:
        request.max_content_length, request.max_form_memory_size = LARGEST_UPLOAD, LARGEST_FIELD
    elif request.path not in OPEN_TO_ALL:
        # An editor's form goes back to its page, where the browser still has the draft.
        return redirect(f"/desk/sign-in?{urlencode({'then': request.full_path.rstrip('?')})}", 303)
    if request.method == "POST" and not secrets.compare_digest(
        request.form.get("csrf", "").encode(), csrf_token().encode()
    ):
        raise ForbiddenError("error.form-expired")
    return None


@blueprint.after_app_request
def keep_out_of_caches(response: Response) -> Response:
    if "account" in g:
        response.cache_control.no_store = True
    return response


@blueprint.get("/sign-in")
def sign_in_form(problem: str = "") -> str:
    return render_template("desk/sign_in.html", problem=problem, has_accounts=bool(service().accounts.all()))


@blueprint.post("/sign-in")
def sign_in() -> ResponseReturnValue:
    name = normal_name(request.form.get("name", ""))[:50]
    attempt = f"{request.remote_addr} {name}"
    # Counted before checking, so that guesses sent all at once are throttled too.
    require_rate("sign-in")
    require_rate("wrong-password", attempt)
    require_rate("wrong-password-for-name", f"name {name}")
    found = service().accounts.verify(name, request.form.get("password", ""))
    if found is None:
        return sign_in_form(voice().say("desk.wrong-password")), 401
    forgive("wrong-password", attempt)
    forgive("wrong-password-for-name", f"name {name}")
    return _enter(found)


@blueprint.get("/first-account")
def first_account_form(problem: str = "") -> str:
    if service().accounts.all():
        raise ForbiddenError("error.first-account")
    return render_template("desk/sign_in.html", problem=problem, is_first=True)


@blueprint.post("/first-account")
def create_first_account() -> ResponseReturnValue:
    form = request.form
    require_rate("wrong-password")
    try:
        token = request.args.get("token", "")
        return _enter(service().accounts.add(form.get("name", ""), "reviewer", form.get("password", ""), token))
    except UserError as error:
        return first_account_form(voice().explain(error)), 400


def _enter(found: Account) -> ResponseReturnValue:
    session.clear()
    session.update(name=found.name, key=found.session_key)
    session.permanent = True
    then = request.args.get("then", "")
    return redirect(then if then.startswith("/desk/") and then.isprintable() else "/desk", 303)


@blueprint.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    session.clear()
    return redirect("/", 303)
