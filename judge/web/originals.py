"""An imported book's PDF, its pages and its pictures, for those who may read the book."""

import io

from flask import Blueprint, Response, render_template, request, send_file

from judge.errors import NotFoundError
from judge.library.units import Book
from judge.web.rates import require_rate
from judge.web.visitor import directory, voice

blueprint = Blueprint("originals", __name__, url_prefix="/originals/<game>/<name>")


def _book(game: str, name: str, page: int | None = None) -> Book:
    book = voice().library.books.get(f"{game}/{name}")
    if not book or (page is not None and not book.facsimile.page(page)):
        raise NotFoundError("error.page")
    return book


def image_response(data: bytes) -> Response:
    """A browser asks again each time, since the book may have been withdrawn or have a new edition."""
    response = Response(data, mimetype="image/webp")
    response.cache_control.private = response.cache_control.no_cache = True
    response.add_etag()
    response.make_conditional(request)
    return response


@blueprint.get("/pages/<int:number>")
def page(game: str, name: str, number: int) -> str:
    book = _book(game, name, number)
    came_from = voice().library.get(request.args.get("from", ""), voice().lang)
    passage = came_from if came_from and came_from.book == book.id else None
    return render_template("original_page.html", game=game, book=book, number=number, passage=passage)


@blueprint.get("/pages/<int:number>.webp")
def page_image(game: str, name: str, number: int) -> Response:
    book, files = _book(game, name, number), directory().originals
    if not files.is_rendered(book, number):
        require_rate("page-image")
    return image_response(files.page_image(book, number))


@blueprint.get("/pictures/<key>")
def picture(game: str, name: str, key: str) -> Response:
    return image_response(directory().originals.picture(_book(game, name), key))


@blueprint.get("/book.pdf")
def pdf(game: str, name: str) -> Response:
    """As a download: a PDF can hold scripts, which must not run as this site's."""
    book = _book(game, name, 1)
    require_rate("book-file")
    file_name = " ".join(book.file_name.split()).removesuffix(".pdf") + ".pdf"
    file = io.BytesIO(directory().originals.pdf(book))
    response = send_file(file, "application/pdf", as_attachment=True, download_name=file_name)
    response.cache_control.private = True
    return response
