"""The little of a page's looks that changes what it says: struck, raised and bold text, and the labels of lists."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

Attributes = Mapping[str, str | None]

BY_TAG = {"del": "struck", "s": "struck", "strike": "struck", "sup": "raised", "sub": "lowered"}
BY_STYLE = {
    "struck": re.compile(r"text-decoration(?:-line)?\s*:[^;:]{0,60}line-through"),
    "raised": re.compile(r"vertical-align\s*:\s*super"),
    "lowered": re.compile(r"vertical-align\s*:\s*sub"),
    "bold": re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)"),
}
FIRST_LABELS = {
    **dict.fromkeys(["lower-alpha", "lower-latin"], "a"),
    **dict.fromkeys(["upper-alpha", "upper-latin"], "A"),
    **dict.fromkeys(["cjk-ideographic", "japanese-informal"], "一"),
    "lower-roman": "i",
    "upper-roman": "I",
    "lower-greek": "α",
    "katakana-iroha": "イ",
    "katakana": "ア",
    "hiragana": "あ",
    "decimal": "1",
}
LIST_STYLE = re.compile(rf"list-style(?:-type)?\s*:[^;:]{{0,30}}?({'|'.join(FIRST_LABELS)})")
SELECTOR = re.compile(r"(?:[a-z\d]*\.[\w-]+|ol(?: ol){0,3})")
VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
# An element without its end tag ends where one of these starts.
ENDED_BY = {
    "li": {"li"},
    "p": {"p", "div", "ul", "ol", "li", "table", "tr", "td", "h1", "h2", "h3", "h4", "h5", "h6"},
    **{tag: {"dt", "dd"} for tag in ("dt", "dd")},
    **{tag: {"td", "th", "tr"} for tag in ("td", "th")},
    "tr": {"tr"},
}


class Styles:
    """Follows the open elements. Of a style sheet it reads the rules for a class, as word processors export them."""

    def __init__(self) -> None:
        self._rules: dict[str, dict[str, str]] = defaultdict(dict)
        self._open: list[tuple[str, list[str]]] = []
        self._tags: Counter[str] = Counter()
        self._effects: Counter[str] = Counter()

    def __contains__(self, effect: str) -> bool:
        return self._effects[effect] > 0

    def add_sheet(self, sheet: str) -> None:
        for rule in re.sub(r"/\*[^*]*\*/|<!--", "", sheet).split("}"):
            selectors, _, declarations = rule.rpartition("{")
            if declared := _declared(declarations):
                for selector in selectors.rpartition(";")[2].split(","):
                    if SELECTOR.fullmatch(selector := " ".join(selector.split()).replace(" li", "").replace(" >", "")):
                        self._rules[selector] |= declared

    def open(self, tag: str, attributes: Attributes) -> None:
        while self._open and tag in ENDED_BY.get(self._open[-1][0], ()):
            self.close(self._open[-1][0])
        if tag not in VOID:
            declared = self._of(tag, attributes)
            effects = [effect for effect in BY_STYLE if effect in declared and (effect != "bold" or tag == "span")]
            effects += [BY_TAG[tag]] if tag in BY_TAG else []
            self._open.append((tag, effects))
            self._tags[tag] += 1
            self._effects.update(effects)

    def close(self, tag: str) -> None:
        wanted = self._tags[tag] - 1
        while 0 <= wanted < self._tags[tag]:
            closed, effects = self._open.pop()
            self._tags[closed] -= 1
            self._effects.subtract(effects)

    def first_label(self, tag: str, attributes: Attributes) -> str:
        """Of the list that has just been opened. Nothing for bullets."""
        nested = (self._rules.get(" ".join(["ol"] * depth), {}) for depth in range(min(self._tags["ol"], 4), 0, -1))
        inherited = next((rule["label"] for rule in nested if "label" in rule), "") if tag == "ol" else ""
        typed = attributes.get("type") if attributes.get("type") in ("a", "A", "i", "I", "1") else ""
        return self._of(tag, attributes).get("label") or typed or inherited or ("1" if tag == "ol" else "")

    def _of(self, tag: str, attributes: Attributes) -> dict[str, str]:
        declared: dict[str, str] = {}
        for name in (attributes.get("class") or "").split():
            declared |= self._rules.get(f".{name}", {}) | self._rules.get(f"{tag}.{name}", {})
        return declared | _declared(attributes.get("style") or "")


def _declared(declarations: str) -> dict[str, str]:
    if not declarations:
        return {}
    text = declarations.lower()
    declared = {effect: "" for effect, pattern in BY_STYLE.items() if pattern.search(text)}
    return declared | ({"label": FIRST_LABELS[style[1]]} if (style := LIST_STYLE.search(text)) else {})
