"""A picture is shown as an image, where it can neither run nor fetch. It is held to plain drawing all the same."""

import re
from xml.etree import ElementTree

LARGEST_PICTURE = 32 * 1024
SVG = "{http://www.w3.org/2000/svg}"
DRAWING = {
    *("svg", "g", "defs", "title", "desc", "metadata", "style", "clipPath", "linearGradient", "radialGradient", "stop"),
    *("path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text", "tspan"),
}
EDITORS_NOTES = re.compile(
    r"\{http://(\w+\.)?(inkscape\.org|sodipodi\.|purl\.org|creativecommons\.org|w3\.org/1999/02)"
)
FETCHING = re.compile(r"""@import|url\((?!\s*+["']?#)|image-set|\\""", re.IGNORECASE)


def unsafe_part(svg: str) -> str:
    """The first thing in it that is more than a drawing, if any."""
    if declared := re.search(r"<!ENTITY|<!DOCTYPE[^>]*\[|<\?(?!xml\s)", svg):
        return declared[0][:9]
    try:
        root = ElementTree.fromstring(svg)
    except (ElementTree.ParseError, ValueError):
        return "XML"
    if root.tag != f"{SVG}svg":
        return "xmlns"
    for element in root.iter():
        name = element.tag.rpartition("}")[2]
        if not (element.tag == SVG + name and name in DRAWING) and not EDITORS_NOTES.match(element.tag):
            return f"<{name}"
        if name == "style" and (found := FETCHING.search("".join(element.itertext()))):
            return found[0]
        for attribute, value in element.attrib.items():
            own = attribute.rpartition("}")[2]
            fetches = not value.startswith("#") if own == "href" else own == attribute and FETCHING.search(value)
            if fetches or own.lower().startswith("on"):
                return own
    return ""
