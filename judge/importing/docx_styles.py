"""What Word leaves to styles and counters: a paragraph's level and label, and whether a run is hidden or struck."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element

from judge.importing import labels

Properties = dict[str, str]

LEVELS = 9
LONGEST_CHAIN = 20
LONGEST_LABEL = 60
KEPT = ("b", "vanish", "strike", "dstrike", "vertAlign", "outlineLvl", "numId", "ilvl")
HEADING = re.compile(r"heading (\d)", re.IGNORECASE)
FIRST_LABELS = {
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
    "decimalZero": "01",
    **dict.fromkeys(["decimalFullWidth", "decimalFullWidth2"], "１"),
    **dict.fromkeys(["decimalEnclosedCircle", "decimalEnclosedCircleChinese"], "①"),
    **dict.fromkeys(["aiueo", "aiueoFullWidth"], "ア"),
    **dict.fromkeys(["iroha", "irohaFullWidth"], "イ"),
    **dict.fromkeys(["japaneseCounting", "ideographDigital", "chineseCounting"], "一"),
}


def value(element: Element | None, path: str, default: str = "") -> str:
    found = None if element is None else element.find(path)
    return default if found is None else found.get("val", "1")


def integer(text: str, default: int = 0) -> int:
    return int(text) if text.isdecimal() and len(text) < 7 else default


def is_on(properties: Properties, name: str) -> bool:
    return properties.get(name, "0") not in ("0", "false", "off")


def own_properties(element: Element | None) -> Properties:
    """Of a `pPr` or an `rPr`. What a tracked change replaced lies deeper, and is not read."""
    children = [] if element is None else [*element, *element.iterfind("numPr/*")]
    return {child.tag: child.get("val", "1") for child in children if child.tag in KEPT}


class Styles:
    def __init__(self, elements: Iterable[Element]) -> None:
        self._own: dict[str, tuple[str, Properties]] = {}
        for style in elements:
            properties = own_properties(style.find("pPr")) | own_properties(style.find("rPr"))
            # A style's name is English in every language, unlike its id.
            name = value(style, "name").lower()
            if heading := HEADING.fullmatch(name):
                properties["outlineLvl"] = str(int(heading[1]) - 1)
            self._own[style.get("styleId", "")] = value(style, "basedOn"), properties | {"name": name}
        self._own.pop("", None)

    def of(self, style: str) -> Properties:
        properties: Properties = {}
        for _ in range(LONGEST_CHAIN):
            if style not in self._own:
                break
            style, own = self._own[style]
            properties = own | properties
        return properties


class _Level(NamedTuple):
    start: int = 1
    format: str = "decimal"
    text: str = ""
    style: str = ""
    is_legal: bool = False
    restarts_after: int = LEVELS


class Numbering:
    """Lists that share a definition count on from each other, unless one says that it starts anew."""

    def __init__(self, elements: Iterable[Element], styles: Styles) -> None:
        self._definitions: dict[str, dict[int, _Level]] = {}
        self._lists: dict[str, tuple[str, dict[int, _Level]]] = {}
        self._restarts: dict[str, dict[int, int]] = {}
        self._counts: dict[str, dict[int, int]] = {}
        self._linked: dict[str, str] = {}
        for element in elements:
            if element.tag == "abstractNum":
                self._definitions[element.get("abstractNumId", "")] = _levels(element.iterfind("lvl"))
                if style := value(element, "numStyleLink"):
                    self._linked[element.get("abstractNumId", "")] = styles.of(style).get("numId", "")
            elif element.tag == "num":
                list_id = element.get("numId", "")
                self._lists[list_id] = value(element, "abstractNumId"), _levels(element.iterfind("lvlOverride/lvl"))
                self._restarts[list_id] = {
                    integer(override.get("ilvl", "")): integer(start)
                    for override in element.iterfind("lvlOverride")
                    if (start := value(override, "startOverride"))
                }

    def next_label(self, properties: Properties, style: str) -> tuple[str, int]:
        """Of the next paragraph with these properties, with its depth in the list."""
        list_id = properties.get("numId", "")
        definition, overrides = self._lists.get(list_id, ("", {}))
        definition = self._lists.get(self._linked.get(definition, ""), (definition,))[0]
        levels = self._definitions.get(definition, {}) | overrides
        by_style = next((depth for depth, level in levels.items() if style and level.style == style), 0)
        depth = integer(properties.get("ilvl", ""), by_style)
        if depth not in levels:
            return "", 0
        counts, level = self._counts.setdefault(definition, {}), levels[depth]
        counts[depth] = self._restarts[list_id].pop(depth, counts.get(depth, level.start - 1) + 1)
        for other, known in levels.items():
            if other < depth:
                counts.setdefault(other, known.start)
            elif other > depth and depth < known.restarts_after:
                counts.pop(other, None)

        def count_of(place: re.Match[str]) -> str:
            shown = levels.get(int(place[1]) - 1, _Level())
            first = "1" if level.is_legal else FIRST_LABELS.get(shown.format, "1")
            return "" if shown.format == "none" else labels.counted(counts.get(int(place[1]) - 1, shown.start), first)

        return "•" if level.format == "bullet" else re.sub(r"%(\d)", count_of, level.text), depth


def _levels(elements: Iterable[Element]) -> dict[int, _Level]:
    return {
        min(integer(level.get("ilvl", "")), LEVELS): _Level(
            integer(value(level, "start")),
            value(level, ".//numFmt", "decimal"),
            value(level, "lvlText")[:LONGEST_LABEL],
            value(level, "pStyle"),
            value(level, "isLgl", "0") in ("1", "true", "on"),
            integer(value(level, "lvlRestart"), LEVELS),
        )
        for level in elements
    }
