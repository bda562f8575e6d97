"""Where each text stands: its status, the queues that it is in, and the dashboard's counts."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from judge.desk.revision_store import is_upgraded
from judge.library.snapshot import Library
from judge.library.units import CLUB_RULING, Kind, Unit
from judge.lint.text_checks import dead_links, open_findings
from judge.search.analysis import name_key

Status = Literal["untranslated", "stale", "upgraded", "failing", "waiting", "approved", "unchecked"]
STATUSES: tuple[Status, ...] = get_args(Status)[:-1]
"""Those that have a queue."""
KINDS: tuple[Kind, ...] = get_args(Kind)
CLUB_AREA = "club-rulings"
FEW_CHECKS = 200
"""As many texts as can be checked without a wait that anyone feels."""

CheckResults = dict[tuple[str, str], tuple[object, bool]]
"""By unit id and language: what the checks last read of a text, and whether it failed them."""


def approval_digest(unit: Unit) -> str:
    return f"{unit.digest}-{unit.made_from}"


@dataclass(frozen=True)
class Standing:
    """The review state of one library."""

    library: Library
    approvals: dict[tuple[str, str], tuple[str, str]]
    """The approved digest and its reviewer, by unit id and language."""
    rechecks: dict[tuple[str, str], dict[str, str]]
    """The renamed terms that a text uses, each with its former name."""
    check_results: CheckResults
    """They outlive a library, since checking every text takes a second or two."""

    def renamed_terms(self, unit: Unit) -> list[tuple[str, Unit]]:
        names = self.rechecks.get((unit.id, unit.lang), {})
        return [(was, term) for term_id, was in names.items() if (term := self.library.get(term_id, unit.lang))]

    def reviewer(self, unit: Unit) -> str | None:
        digest, reviewer = self.approvals.get((unit.id, unit.lang), (None, None))
        return reviewer if digest and digest == approval_digest(unit) else None

    def status(self, unit_id: str, lang: str, *, may_check: bool = True) -> Status:
        unit, source = self.library.exact(unit_id, lang), self.library.source(unit_id)
        if unit is None or source is None or unit.has_body_of(source):
            return "untranslated"
        if unit is source and source.club:
            return "approved"  # A reviewer wrote it.
        if self.library.is_stale(unit):
            return "stale"
        if is_upgraded(self.library, unit):
            return "upgraded"
        read, fails = self.check_results.get((unit_id, lang), (None, False))
        if not read or read != self._read_by_checks(unit, source):
            if not may_check:
                return "unchecked"
            fails = bool(open_findings(self.library, unit))
            self.check_results[unit_id, lang] = self._read_by_checks(unit, source), fails
        if fails or self.renamed_terms(unit):
            return "failing"
        return "approved" if self.reviewer(unit) else "waiting"

    def _read_by_checks(self, unit: Unit, source: Unit) -> object:
        """All that they read and that can change while a server runs."""
        glossaries = self._glossaries.get((unit.game, source.lang)), self._glossaries.get((unit.game, unit.lang))
        links = tuple(dead_links(self.library, unit))
        return unit.fingerprint, unit.dismissed, source.fingerprint, source.lang, glossaries, links

    @cached_property
    def _glossaries(self) -> dict[tuple[str, str], int]:
        """A hash of the terms' names, by game and language."""
        names = defaultdict(list)
        for entry in self.library.entries():
            if entry.kind == "term":
                names[entry.game, entry.lang].append((entry.id, entry.title, entry.also, entry.aliases))
        return {key: hash(tuple(glossary)) for key, glossary in names.items()}

    def progress(self, *, may_wait: bool) -> dict[str, dict[str, Counter[Status]]]:
        """How many texts have each status, by area and language. Without a wait, many may stay unchecked."""
        sources, languages = self.library.sources(), self.library.languages
        statuses = {(one, lang): self.status(one.id, lang, may_check=False) for one in sources for lang in languages}
        unchecked = [text for text, status in statuses.items() if status == "unchecked"]
        if may_wait or len(unchecked) <= FEW_CHECKS:
            statuses |= {(source, lang): self.status(source.id, lang) for source, lang in unchecked}
        counts = {area: {lang: Counter[Status]() for lang in languages} for area in areas(self.library)}
        for (source, lang), status in statuses.items():
            counts[area_of(source)][lang][status] += 1
        return counts

    def queue(
        self, area: str, lang: str, *, after: str = "", status: str = "", kind: str = "", find: str = ""
    ) -> Iterator[Unit]:
        """The sources of the texts that fit. `after` one of them, it goes once round the others."""
        in_area = (source for source in self.library.sources() if area_of(source) == area)
        sources = sorted(in_area, key=lambda source: KINDS.index(source.kind))
        if after:
            position = [source.id for source in sources].index(after)
            sources = sources[position + 1 :] + sources[:position]
        for source in sources:
            if kind in ("", source.kind) and (not status or status == self.status(source.id, lang)):
                target = self.library.get(source.id, lang) or source
                if not find or name_key(find) in name_key(f"{source.id} {source.whole_text} {target.whole_text}"):
                    yield source


def area_of(unit: Unit) -> str:
    """Its book, its game, the club's rulings or `interface`."""
    return CLUB_AREA if unit.kind == CLUB_RULING else unit.book or unit.game or "interface"


def areas(library: Library) -> list[str]:
    found = dict.fromkeys(map(area_of, library.sources()))
    return sorted(found, key=lambda area: (area != CLUB_AREA, area == "interface"))
