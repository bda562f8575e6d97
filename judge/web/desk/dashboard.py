"""Progress and queues."""

from urllib.parse import quote, urlencode

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from judge.desk.queues import CLUB_AREA, STATUSES, Standing
from judge.web.visitor import directory, voice

blueprint = Blueprint("dashboard", __name__, url_prefix="/desk")

PAGE = 100


def queue_filters() -> dict[str, str]:
    return {name: request.args[name] for name in ("status", "kind", "find") if request.args.get(name)}


@blueprint.app_template_global()
def edit_url(unit_id: str, lang: str, page: str = "edit", **more: object) -> str:
    """It keeps the queue that is being worked through."""
    return f"/desk/{page}/{lang}/{quote(unit_id, safe='/:')}?{urlencode(queue_filters() | more)}".removesuffix("?")


@blueprint.app_template_global()
def ruling_url(ruling_id: str) -> str:
    return f"/desk/ruling/{quote(ruling_id)}"


@blueprint.app_template_global()
def area_title(area: str) -> str:
    if area == CLUB_AREA:
        return voice().say("club.title")
    if book := voice().library.books.get(area):
        return book.title
    return voice().say("desk.interface") if area == "interface" else voice().game_title(area)


def standing() -> Standing:
    return directory().review.standing(voice().library)


@blueprint.get("")
def overview() -> ResponseReturnValue:
    progress, reports = standing().progress(may_wait="checked" in request.args), len(directory().inbox.reports())
    partial = any(counts["unchecked"] for languages in progress.values() for counts in languages.values())
    waiting = {"reports": reports, "proposals": len(directory().proposals.waiting())}
    page = render_template("desk/overview.html", progress=progress, partial=partial, statuses=STATUSES, **waiting)
    # A browser keeps this page in use while it waits for the whole one.
    return page, {"Refresh": "0; url=/desk?checked"} if partial else {}


@blueprint.get("/queue/<lang>/<path:area>")
def queue(lang: str, area: str) -> str:
    review = standing()
    lang = review.library.require_language(lang)
    texts = list(review.queue(area, lang, **queue_filters()))
    start = max(request.args.get("start", 0, type=int), 0)
    following = start + PAGE if start + PAGE < len(texts) else None
    shown = [(source, review.status(source.id, lang)) for source in texts[start : start + PAGE]]
    return render_template(
        "desk/queue.html", area=area, lang=lang, texts=shown, total=len(texts), following=following, statuses=STATUSES
    )
