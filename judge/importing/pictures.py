"""The pictures that a book embeds. Each is decoded and encoded anew, so that only its pixels are ever served."""

import base64
import hashlib
import io
import re
from urllib.parse import unquote

from PIL import Image, ImageOps

from judge.importing import limits
from judge.importing.lines import END_PICTURE, PICTURE
from judge.library.book_pictures import FIGURE, ICON

FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
DATA_URI = re.compile(r"\s*data:[^,]{0,100};base64,", re.IGNORECASE)
LARGEST_FIGURE = (1400, 1400)
LARGEST_ICON = (256, 64)
LONGEST_ALT = 200
# Digits in a key could be taken for a rule's number.
LETTERS = str.maketrans("0123456789", "ghijklmnop")


class Album:
    """Each `add` returns the mark that stands for the picture in a line, or its `alt` if it cannot be kept."""

    def __init__(self) -> None:
        self.pictures: dict[str, bytes] = {}
        self.left_out = 0
        self._marks: dict[tuple[bytes, bool | None], str] = {}
        self._bytes = self._pixels = 0

    @property
    def is_full(self) -> bool:
        return self._has_no_room or self._pixels >= limits.MAX_BOOK_PIXELS

    @property
    def _has_no_room(self) -> bool:
        return len(self.pictures) >= limits.MAX_PICTURES or self._bytes >= limits.MAX_PICTURE_BYTES

    def add_uri(self, address: str, alt: str = "", is_icon: bool | None = None) -> str:
        """Only a `data:` address holds its picture. Nothing is fetched."""
        found = DATA_URI.match(address)
        try:
            data = base64.b64decode(unquote(address[found.end() :]) + "==") if found else b""
        except ValueError:
            data = b""
        return self.add(data, alt, is_icon)

    def add(self, data: bytes, alt: str = "", is_icon: bool | None = None) -> str:
        """An icon is shown as high as the text. Unless the file tells, it is any picture that is small."""
        source = hashlib.sha256(data).digest(), is_icon
        if source not in self._marks:
            self._marks[source] = self._keep(self._decode(data), is_icon)
        return self._mark(self._marks[source], alt)

    def add_image(self, image: Image.Image | None, alt: str = "", is_icon: bool | None = None) -> str:
        return self._mark(self._keep(image, is_icon), alt)

    def _mark(self, key: str, alt: str) -> str:
        alt = " ".join(re.sub(r"[\x00-\x1f]", " ", alt).split())[:LONGEST_ALT]
        self.left_out += not key
        return f"{PICTURE}{key}{alt}{END_PICTURE}" if key else alt

    def _decode(self, data: bytes) -> Image.Image | None:
        if self.is_full:
            return None
        try:
            image = Image.open(io.BytesIO(data), formats=FORMATS)
            if image.width * image.height > limits.MAX_PIXELS:
                return None
            self._pixels += image.width * image.height
            image.draft(None, LARGEST_FIGURE)
            return ImageOps.exif_transpose(image).convert("RGBA" if image.has_transparency_data else "RGB")
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            return None

    def _keep(self, image: Image.Image | None, is_icon: bool | None) -> str:
        if image is None or not image.width or not image.height or self._has_no_room:
            return ""
        if is_icon is None:
            is_icon = image.width <= LARGEST_ICON[0] and image.height <= LARGEST_ICON[1]
        image.thumbnail(LARGEST_ICON if is_icon else LARGEST_FIGURE)
        digest = hashlib.sha256(repr(image.size).encode() + image.tobytes()).hexdigest()
        key = (ICON if is_icon else FIGURE) + digest[:15].translate(LETTERS)
        if key not in self.pictures:
            self.pictures[key] = as_webp(image)
            self._bytes += len(self.pictures[key])
        return key


def as_webp(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "WEBP", quality=80, method=1, exif=b"", xmp=b"", icc_profile=b"")
    return file.getvalue()
