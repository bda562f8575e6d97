"""Which links this phone holds.

A link's token is in the fragment of its address, which browsers send neither to servers nor in Referer. The join page
trades it for a cookie, so no page's address is a secret.
"""

import secrets
from typing import cast
from urllib.parse import urlencode

from flask import Blueprint, Response, g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from judge.errors import UnauthorizedError
from judge.replies.tables import TableWording
from judge.tables.log import INVITATION, View
from judge.web.rates import require_rate
from judge.web.reader import YEAR, service, voice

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


def require_link(table_id: str, role: str) -> None:
    if not service().tables.links.is_held(phone(), table_id, role):
        raise UnauthorizedError("error.link")


def open_table(table_id: str, role: str) -> View:
    require_link(table_id, role)
    return service().tables.view(table_id, role)


def table_url(view: View, path: str = "", /, **parameters: object) -> str:
    return f"/tables/{view.table_id}/{view.role}{path}?{urlencode(parameters)}".removesuffix("?")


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


def enter(table_id: str, role: str) -> ResponseReturnValue:
    service().tables.links.remember(phone(), table_id, role)
    return redirect(f"/tables/{table_id}/seats" if role == INVITATION else f"/tables/{table_id}/{role}", 303)


@blueprint.get("/join")
def join_form() -> str:
    return render_template("tables/join.html")


@blueprint.post("/join")
def join() -> ResponseReturnValue:
    token = request.form.get("link", "").rpartition("#")[2].strip()
    table_id, role = service().tables.links.resolve(token)
    require_rate("link")
    return enter(table_id, role)


@blueprint.get("/tables/<table_id>/seats")
def seats(table_id: str) -> str:
    view, links = open_table(table_id, INVITATION), service().tables.links
    mine = [role for held, role in links.held_by(phone()) if held == table_id]
    return render("seats.html", view, free=links.free_seats(table_id), mine=mine)


@blueprint.post("/tables/<table_id>/seats")
def take_seat(table_id: str) -> ResponseReturnValue:
    require_link(table_id, INVITATION)
    require_rate("link")
    seat = request.form.get("seat", "")
    service().tables.links.take_seat(phone(), table_id, seat)
    return enter(table_id, seat)
