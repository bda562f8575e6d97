"""Texts as HTML: cross-references and glossary terms become links, and every run of text gets its language."""

import re
from collections.abc import Callable
from string import Template
from xml.etree.ElementTree import Element

from markupsafe import Markup, escape

from judge.library import markup
from judge.library.bounded_cache import memoized
from judge.library.card_figures import figures_on
from judge.library.chart_tables import charts_on
from judge.library.terms import TermFinder, term_finder
from judge.library.units import CLUB_RULING, Unit
from judge.library.voice import Voice
from judge.search.analysis import JAPANESE, JAPANESE_TEXT
from judge.wording.book_pictures import mark_book_pictures, with_book_pictures
from judge.wording.caveats import warning
from judge.wording.drawings import mark_chart, mark_figures, mark_loop, mark_pictures, with_pictures
from judge.wording.passages import passage_url

TAG_OR_JAPANESE = re.compile(rf"""<(?:[^>"]|"[^"]*")*>|(?P<japanese>[{JAPANESE}][{JAPANESE}、。・「」]*)""")

# A table's width, in letters. Japanese can break anywhere.
UNBREAKABLE = re.compile(rf"[^\s{JAPANESE}、。・「」（）]+")
NARROWEST_COLUMN = 3
CELL_PADDING = 2
FITS_SMALL_PHONE = 30
FITS_PHONE = 38
LONGEST_LABEL = 80
SHORT_CELL = 6


def in_language(voice: Voice, text: str, lang: str | None = None) -> Markup:
    """Japanese within another language is marked too, or browsers draw its kanji in their Chinese forms."""
    marked = _mark_japanese(escape(text), lang or voice.lang)
    if lang and lang != voice.lang:
        marked = Markup('<span lang="{}">{}</span>').format(lang, marked)
    label = warning(voice, text)
    return marked + Markup(' <span class="tag caveat">{}</span>').format(label) if label else marked


def typeset(voice: Voice, unit: Unit) -> Markup:
    if unit.kind == CLUB_RULING:
        return Markup('<p class="club-text">{}</p>').format(_mark_japanese(escape(unit.text), unit.lang))
    # A shipped game's terms are those of our own texts, and a club's are written for its books.
    has_terms = not unit.book or voice.library.addition(unit.game)
    finder = term_finder(voice.library, unit.game, unit.lang) if has_terms else None
    figures, charts = figures_on(voice, unit), tuple(charts_on(voice, unit))
    ids = [word for word in re.split(r"[\s()<>]", " ".join([figures, *charts, unit.text])) if "/" in word]
    targets = tuple(word for word in ids if voice.library.source(word) or voice.library.picture(word))
    back_label = Voice(voice.library, unit.lang).say("passage.back-to")
    html = _typeset(unit, figures, charts, finder, targets, voice.say("passage.absent"), back_label)
    if book := voice.library.books.get(unit.book):
        html = with_book_pictures(html, book.facsimile, voice.say("original.picture"))
    return with_pictures(html, voice.library.picture)


def _mark_japanese(html: Markup, lang: str) -> Markup:
    # Chinese is written in the same characters.
    if lang.partition("-")[0] in ("ja", "zh") or not JAPANESE_TEXT.search(html):
        return html
    return Markup(
        TAG_OR_JAPANESE.sub(lambda found: f'<span lang="ja">{found[0]}</span>' if found["japanese"] else found[0], html)
    )


@memoized(megabytes=12)
def _typeset(
    unit: Unit,
    figures: str,
    charts: tuple[str, ...],
    finder: TermFinder | None,
    targets: tuple[str, ...],
    absent: str,
    back: str,
) -> Markup:
    """It takes the ids that the text mentions, and no library, so that an edit leaves other texts in the cache."""

    def decorate(root: Element, mark_table: Callable[[Element], None]) -> None:
        for link in root.iter("a"):
            _resolve(link, targets, absent)
        for table in root.iter("table"):
            mark_table(table)
        mark_pictures(root, targets)

    def decorate_text(root: Element) -> None:
        decorate(root, _label_if_wide)
        for flow in root.iterfind(".//div[@class='admonition flow']"):
            mark_loop(flow, lambda step: Template(back).safe_substitute(step=step))
        if unit.book:
            mark_book_pictures(root)
        if finder:
            _TermLinker(finder, unit).link_within(root)

    def decorate_figures(root: Element) -> None:
        decorate(root, mark_chart)
        mark_figures(root)

    drawn = [markup.to_html(figures, decorate_figures)] if figures else []
    drawn += [markup.to_html(chart, lambda root: decorate(root, mark_chart)) for chart in charts]
    return _mark_japanese(Markup("\n".join([*drawn, markup.to_html(unit.text, decorate_text)])), unit.lang)


def _resolve(link: Element, targets: tuple[str, ...], absent_label: str) -> None:
    target = link.get("href", "")
    if markup.is_external(target):
        return
    if target in targets:
        link.attrib = {"href": passage_url(target), "class": "peek"}
    else:
        link.tag, link.attrib = "span", {"class": "absent"}
        label = Element("span", {"class": "tag"})
        label.text = absent_label
        link.append(label)


def _label_if_wide(table: Element) -> None:
    """Where its columns cannot fit, the style sheet lists each row's cells under one another, with these labels."""
    rows = [["".join(cell.itertext()) for cell in row] for row in table.iter("tr")]
    if table.find(".//img") is not None and all(len(cell) <= SHORT_CELL for row in rows[1:] for cell in row[1:]):
        table.set("class", "by-face")
        return
    longest_words = (
        max(map(len, UNBREAKABLE.findall(" ".join(column))), default=0) for column in zip(*rows, strict=False)
    )
    width = sum(max(letters, NARROWEST_COLUMN) + CELL_PADDING for letters in longest_words)
    if width <= FITS_SMALL_PHONE or max(map(len, rows[0])) > LONGEST_LABEL:
        return
    table.set("class", "wide" if width <= FITS_PHONE else "wider")
    for row in table.iterfind("tbody/tr"):
        for cell, label in zip(row, rows[0], strict=False):
            if label:
                cell.set("data-label", label)


class _TermLinker:
    """Links each glossary term where it first occurs in one text."""

    def __init__(self, finder: TermFinder, unit: Unit) -> None:
        self._finder = finder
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
