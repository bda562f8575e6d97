import base64
import io

import pytest
from PIL import Image

from judge.importing import limits
from judge.importing.lines import unmarked
from judge.importing.pictures import Album
from judge.importing.to_markdown import to_markdown
from tests.support.pdfs import picture


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def test_only_a_pictures_pixels_are_kept_and_only_once():
    album = Album()
    data = saved(picture(size=(3000, 1500)), "JPEG", comment=b"secreto") + b"<script>"
    mark = album.add(data, "El [mapa]")
    assert album.add_uri(f"data:image/jpeg;base64,{base64.b64encode(data).decode()}", "El [mapa]") == mark
    [(key, kept)] = album.pictures.items()
    assert Image.open(io.BytesIO(kept)).size == (1400, 700) and b"secreto" not in kept and b"script" not in kept
    assert (unmarked(mark), to_markdown(mark)) == ("El [mapa]", rf"![El \[mapa\]](picture:{key})")


@pytest.mark.parametrize(
    "data", [b"", b"<svg onload='a()'/>", saved(picture())[:60], saved(picture(), "TIFF")], ids=len
)
def test_what_is_no_usable_picture_leaves_its_description(data):
    album = Album()
    assert (album.add(data, "mapa"), album.pictures, album.left_out) == ("mapa", {}, 1)


@pytest.mark.parametrize("address", ["mapa.png", "https://example.invalid/mapa.png", "data:image/png;base64,ñ"])
def test_a_picture_that_is_not_in_the_file_is_left_out(address):
    assert Album().add_uri(address, "mapa") == "mapa"


@pytest.mark.parametrize(
    ("limit", "kept"), [("MAX_PIXELS", 0), ("MAX_PICTURES", 1), ("MAX_PICTURE_BYTES", 1), ("MAX_BOOK_PIXELS", 1)]
)
def test_each_limit_holds(monkeypatch, limit, kept):
    monkeypatch.setattr(limits, limit, 1)
    album = Album()
    for colour in ("red", "blue"):
        album.add(saved(picture(colour)))
    assert (len(album.pictures), album.left_out) == (kept, 2 - kept)
