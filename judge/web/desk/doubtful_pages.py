"""The pages of an uploaded PDF, which its preview shows beside what was read from them."""

from flask import Blueprint, Response

from judge.errors import NotFoundError
from judge.web.originals import image_response
from judge.web.visitor import directory

blueprint = Blueprint("desk_doubtful_pages", __name__, url_prefix="/desk/books/uploads/<key>")


@blueprint.get("/pages/<int:number>.webp")
def page_image(key: str, number: int) -> Response:
    from judge.importing.pdf import rendering

    manuscript = directory().uploads.find(key).manuscript
    if not manuscript or not 0 < number <= len(manuscript.originals.labels):
        raise NotFoundError("error.page")
    return image_response(rendering.page_image(manuscript.originals.pdf, number))
