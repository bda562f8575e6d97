"""Which links this phone holds.

A link's token is in the fragment of its address, which browsers send neither to servers nor in Referer. The join page
trades it for a cookie, so no page's address is a secret.
"""

import secrets
from typing import cast
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, Response, abort, g, make_response, redirect, render_template, request

from judge.errors import ForbiddenError
from judge.tables.log import INVITATION, View
from judge.web.visitor import YEAR, directory, voice
from judge.wording.tables import TableWording

blueprint = Blueprint("tables_access", __name__)

AT_TABLE = "/tables/<table_id>/<role>"
LONGEST_PHONE = 64
SINCE = "since"


def phone() -> str:
    if "phone" not in g:
        g.phone = request.cookies.get("phone", "")[:LONGEST_PHONE] or secrets.token_urlsafe(18)
    return cast(str, g.phone)


@blueprint.after_app_request
def remember_phone(response: Response) -> Response:
    if "phone" in g:
        response.cache_control.no_store = True
        response.set_cookie("phone", g.phone, YEAR, samesite="Lax", httponly=True, secure=request.is_secure)
    return response


def require_held(table_id: str, role: str) -> None:
    if not directory().tables.links.is_held(phone(), table_id, role):
        abort(make_response(render_template("tables/join.html", is_locked_out=True), 401))


def require_link(table_id: str, role: str) -> None:
    """For every page of the table itself, of which an invitation sees none."""
    require_held(table_id, role)
    if role == INVITATION:
        if request.method != "GET":
            raise ForbiddenError("error.only-an-invitation")
        abort(redirect(home_url(table_id, role)))


@blueprint.app_template_global()
def home_url(table_id: str, role: str) -> str:
    return f"/tables/{table_id}/{'seats' if role == INVITATION else role}"


@blueprint.app_template_global()
def unknown_openings(view: View) -> int | None:
    return directory().tables.links.unknown_openings(phone(), view.table_id, view.role)


def open_table(table_id: str, role: str) -> View:
    require_link(table_id, role)
    return directory().tables.view(table_id, role)


def table_url(view: View, path: str = "", /, **parameters: object) -> str:
    return f"/tables/{view.table_id}/{view.role}{path}?{urlencode(parameters)}".removesuffix("?")


def page_after_form(view: View) -> str:
    """The page at this table that the form names. It begins a new entry."""
    path, _, query = request.form.get("then", "").partition("?")
    if not (path.startswith(table_url(view, "/")) and path.isprintable()):
        return table_url(view)
    kept = [(name, text) for name, text in parse_qsl(query, keep_blank_values=True) if name != SINCE]
    return f"{path}?{urlencode(kept)}".removesuffix("?")


@blueprint.app_template_global()
def begun_at(view: View) -> int:
    """The version that was on screen when this entry was begun. Whatever came since is shown before it is recorded."""
    return min(request.args.get(SINCE, view.version, type=int), view.version)


def render(template: str, view: View, **context: object) -> str:
    g.view, g.words = view, TableWording(voice(), view.setup)
    return render_template(f"tables/{template}", view=view, words=g.words, game=view.setup.game, **context)


@blueprint.app_template_global()
def at(path: str = "", /, **parameters: object) -> str:
    """An address at the table that is being shown."""
    return table_url(g.view, path, **parameters)
