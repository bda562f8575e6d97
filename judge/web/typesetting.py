"""Texts as HTML: cross-references and glossary terms become links, and every run of text gets its language."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from flask import Blueprint
from markupsafe import Markup, escape

from judge.library import markup
from judge.library.library import Library
from judge.library.units import Unit
from judge.library.voice import Voice
from judge.replies.passages import caveat, passage_url
from judge.search.analysis import JAPANESE, JAPANESE_TEXT
from judge.web.reader import voice

blueprint = Blueprint("typesetting", __name__)
blueprint.add_app_template_global(passage_url)
blueprint.add_app_template_global(caveat)

TAG_OR_JAPANESE = re.compile(rf"""<(?:[^>"]|"[^"]*")*>|(?P<japanese>[{JAPANESE}][{JAPANESE}、。・「」]*)""")
SAME_SCRIPT = {"[ァ-ヺー]", "[一-鿿々]"}


@blueprint.app_template_filter()
def in_language(text: str, lang: str | None = None) -> Markup:
    """Japanese within another language is marked too, or browsers draw its kanji in their Chinese forms."""
    lang = lang or voice().lang
    marked = _mark_japanese(escape(text), lang)
    return marked if lang == voice().lang else Markup('<span lang="{}">{}</span>').format(lang, marked)


@blueprint.app_template_filter()
def typeset(unit: Unit) -> Markup:
    return _typeset(voice(), unit)


def _mark_japanese(html: str, lang: str) -> Markup:
    if lang == "ja":
        return Markup(html)
    return Markup(
        TAG_OR_JAPANESE.sub(lambda found: f'<span lang="ja">{found[0]}</span>' if found["japanese"] else found[0], html)
    )


@lru_cache(maxsize=2048)
def _typeset(speaker: Voice, unit: Unit) -> Markup:
    def decorate(root: Element) -> None:
        for link in root.iter("a"):
            _resolve(speaker, link)
        if not unit.book:
            _TermLinker(speaker.library, unit).link_within(root)

    return _mark_japanese(markup.to_html(unit.text, decorate), unit.lang)


def _resolve(speaker: Voice, link: Element) -> None:
    target = link.get("href", "")
    if markup.is_external(target):
        return
    if speaker.library.source(target):
        link.attrib = {"href": passage_url(target), "class": "peek"}
    else:
        link.tag, link.attrib = "span", {"class": "absent"}
        label = Element("span", {"class": "tag"})
        label.text = speaker.say("passage.absent")
        link.append(label)


class _TermLinker:
    """Links each glossary term where it first occurs in one text."""

    def __init__(self, library: Library, unit: Unit) -> None:
        self._pattern, self._term_ids = _term_pattern(library, unit.game, unit.lang)
        self._linked = {unit.id}

    def link_within(self, element: Element) -> None:
        if element.tag in ("a", "code", "span", "th") or element.get("class") == "admonition-title":
            return
        element.text, links = self._split(element.text)
        children = links
        for child in element:
            self.link_within(child)
            child.tail, links = self._split(child.tail)
            children += [child, *links]
        element[:] = children

    def _split(self, text: str | None) -> tuple[str | None, list[Element]]:
        """The text before its first new term, and a link for each new term with the text after it as its tail."""
        if not text or not self._term_ids:
            return text, []
        found = []
        for match in self._pattern.finditer(text):
            term_id = self._term_ids[(match.lastindex or 1) - 1]
            if term_id not in self._linked:
                self._linked.add(term_id)
                found.append((match, term_id))
        starts = [*(match.start() for match, _ in found), len(text)]
        links = []
        for (match, term_id), next_start in zip(found, starts[1:], strict=True):
            link = Element("a", {"href": passage_url(term_id), "class": "peek term"})
            link.text, link.tail = match[0], text[match.end() : next_start]
            links.append(link)
        return text[: starts[0]], links


@lru_cache(maxsize=32)
def _term_pattern(library: Library, game: str, lang: str) -> tuple[re.Pattern[str], list[str]]:
    """One group per term, the longest first, so that 整備用通路 is not taken for 通路."""
    names = {
        term.id: re.sub(r"\s*[(（].*", "", term.title) or term.title
        for term in library.of_game(game, "term", lang)
        if term.lang == lang and term.title
    }
    term_ids = sorted(names, key=lambda term_id: -len(names[term_id]))
    return re.compile("|".join(f"({_whole_word(names[term_id])})" for term_id in term_ids), re.IGNORECASE), term_ids


def _whole_word(name: str) -> str:
    if not JAPANESE_TEXT.search(name):
        return r"\b" + r"\s+".join(f"{re.escape(word)}(?:e?s)?" for word in name.split()) + r"(?!\w)"
    # Japanese has no spaces, but more of the same script makes it part of another word: ロック in エアロック.
    before = "".join(f"(?<!{script})" for script in SAME_SCRIPT if re.match(script, name[0]))
    after = "".join(f"(?!{script})" for script in SAME_SCRIPT if re.match(script, name[-1]))
    return before + re.escape(name) + after
