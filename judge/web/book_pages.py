"""An imported book: its contents, and one stretch of it at a time."""

from flask import Blueprint, render_template, request

from judge.errors import NotFoundError
from judge.web.rule_pages import compress
from judge.web.visitor import voice
from judge.wording.book_contents import ENTRIES_PER_PAGE, contents, editions_of, stretches

blueprint = Blueprint("book_pages", __name__)
blueprint.after_request(compress)


@blueprint.get("/books/<path:book_id>")
def book(book_id: str) -> str:
    """`at` is the last part of a passage's id, and `with` that of an edition to show beside it."""
    library, lang = voice().library, voice().lang
    found = library.books.get(book_id)
    if found is None:
        raise NotFoundError("error.page")
    parts = stretches(found)
    if "at" not in request.args and len(parts) > 1:
        start = max(request.args.get("start", 0, type=int), 0)
        entries, end = contents(found, parts), start + ENTRIES_PER_PAGE
        more = end if end < len(entries) else None
        return render_template("book_contents.html", game=found.game, book=found, entries=entries[start:end], more=more)

    wanted = library.absorbing(f"{book_id}/{request.args['at']}") if "at" in request.args else parts[0][0].id
    place = next((place for place, part in enumerate(parts) if any(one.id == wanted for one in part)), None)
    if place is None:
        raise NotFoundError("error.passage", id=wanted)
    editions = editions_of(library, found)
    return render_template(
        "book.html",
        game=found.game,
        book=found,
        editions=editions,
        beside=next((one for one in editions if one.id == f"{found.game}/{request.args.get('with')}"), None),
        passages=[library.entry(passage.id, lang) for passage in parts[place]],
        previous=library.entry(parts[place - 1][0].id, lang) if place else None,
        following=library.entry(parts[place + 1][0].id, lang) if place + 1 < len(parts) else None,
    )
