"""Texts as HTML: cross-references and glossary terms become links, and every run of text gets its language."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from xml.etree.ElementTree import Element

from flask import Blueprint
from markupsafe import Markup, escape

from judge.library import markup
from judge.library.library import Library
from judge.library.terms import term_finder
from judge.library.units import Unit
from judge.library.voice import Voice
from judge.replies.passages import caveat, passage_url
from judge.search.analysis import JAPANESE
from judge.web.reader import voice

blueprint = Blueprint("typesetting", __name__)
blueprint.add_app_template_global(passage_url)
blueprint.add_app_template_global(caveat)

TAG_OR_JAPANESE = re.compile(rf"""<(?:[^>"]|"[^"]*")*>|(?P<japanese>[{JAPANESE}][{JAPANESE}、。・「」]*)""")


@blueprint.app_template_filter()
def in_language(text: str, lang: str | None = None) -> Markup:
    """Japanese within another language is marked too, or browsers draw its kanji in their Chinese forms."""
    lang = lang or voice().lang
    marked = _mark_japanese(escape(text), lang)
    return marked if lang == voice().lang else Markup('<span lang="{}">{}</span>').format(lang, marked)


@blueprint.app_template_filter()
def typeset(unit: Unit) -> Markup:
    return _typesetter(voice())(unit)


@lru_cache(maxsize=8)
def _typesetter(speaker: Voice) -> Callable[[Unit], Markup]:
    """A cache for each voice, so that those of earlier content go whole, and their libraries with them."""
    return lru_cache(maxsize=1024)(partial(_typeset, speaker))


def _mark_japanese(html: str, lang: str) -> Markup:
    if lang == "ja":
        return Markup(html)
    return Markup(
        TAG_OR_JAPANESE.sub(lambda found: f'<span lang="ja">{found[0]}</span>' if found["japanese"] else found[0], html)
    )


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
        self._finder = term_finder(library, unit.game, unit.lang)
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
        if not text:
            return text, []
        found = []
        for match, term_id in self._finder.matches(text):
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
