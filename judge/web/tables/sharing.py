"""A table's links and their QR codes."""

import segno
from flask import Blueprint, current_app, redirect, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from judge.errors import ForbiddenError
from judge.tables.log import INVITATION, ONLOOKER, REFEREE, View
from judge.web.rates import require_rate
from judge.web.reader import service
from judge.web.tables.access import AT_TABLE, open_table, phone, render, table_url

blueprint = Blueprint("tables_sharing", __name__)


def _links_shown(view: View) -> dict[str, str]:
    tokens = service().tables.links.tokens(view.table_id)
    if view.role == REFEREE:
        return tokens
    roles = (view.role, ONLOOKER, INVITATION) if view.may_write() else (view.role,)
    return {role: token for role, token in tokens.items() if role in roles}


@blueprint.app_template_filter()
def qr_code(url: str) -> Markup:
    return Markup(segno.make_qr(url).svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr"))


@blueprint.get(f"{AT_TABLE}/links")
def links(table_id: str, role: str) -> str:
    view = open_table(table_id, role)
    is_local = request.host.rpartition(":")[0] in ("127.0.0.1", "localhost", "[::1]")
    lan_url = current_app.config["LAN_URL"] if is_local else request.host_url
    urls = {shown: f"{lan_url or request.host_url}join#{token}" for shown, token in _links_shown(view).items()}
    return render("links.html", view, urls=urls, phones_can_connect=bool(lan_url))


@blueprint.post(f"{AT_TABLE}/links")
def replace_link(table_id: str, role: str) -> ResponseReturnValue:
    view = open_table(table_id, role)
    replaced = request.form.get("role", "")
    if role == ONLOOKER or replaced not in _links_shown(view):
        raise ForbiddenError("error.link-cannot-write")
    require_rate("link")
    service().tables.links.replace(table_id, replaced, keeping_phone=phone())
    return redirect(table_url(view, "/links", open=replaced), 303)
