"""Replays a log event by event: what followed from each, and what no longer holds since something was retracted."""

import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cachetools import LRUCache

from judge.checker import Value, Verdict
from judge.checker.answers import Answers
from judge.checker.facts import AnyFact
from judge.checker.paths import settled_verdict
from judge.play import HOUSE, SET, Note, State
from judge.tables.entry import Objection, objection_to
from judge.tables.log import ANNOUNCED, HOUSE_RULING, REMEMBERED, SECRET_REASONS, UNDO, Event, View, apply
from judge.tables.rulings import find_binding

CACHED_ENTRIES = 200_000


@dataclass(frozen=True)
class Revised:
    """What the facts and rules now say of an announced ruling. No verdict means that they no longer decide it."""

    verdict: Verdict | None


@dataclass(frozen=True)
class Entry:
    event: Event
    is_retracted: bool = False
    notes: list[Note] = field(default_factory=list)
    objection: Objection | None = None
    revised: Revised | None = None

    @property
    def needs_attention(self) -> bool:
        return bool(self.revised or (self.objection and not self.event.overridden))


@dataclass(frozen=True)
class Change:
    subject: str
    fact: AnyFact
    before: Value | None
    after: Value | None


_replays: LRUCache[tuple[str, str], tuple[list[Entry], State]] = LRUCache(
    CACHED_ENTRIES, lambda replay: min(len(replay[0]) + 100, CACHED_ENTRIES)
)
_replays_lock = threading.Lock()


def history(view: View) -> list[Entry]:
    """Unless an undo has come since, it goes on from this link's last replay."""
    with _replays_lock:
        entries, state = _replays.get((view.table_id, view.role)) or ([], None)
    since = view.events[len(entries) :]
    goes_on = 0 < len(entries) <= view.version and entries[-1].event is view.events[len(entries) - 1]
    if state is None or not goes_on or any(event.kind == UNDO for event in since):
        entries, state, since = [], view.setup.first_state(), view.events
    if since:
        state = state.copy()
        entries = [*entries, *_replay(view, state, since)]
        with _replays_lock:
            _replays[view.table_id, view.role] = entries, state
    return entries


def _replay(view: View, state: State, events: Iterable[Event]) -> Iterator[Entry]:
    for event in events:
        if event.key in view.retracted:
            yield Entry(event, is_retracted=True)
            continue
        objection = objection_to(view.setup, state, event)
        revised = _recheck(view, state, event) if event.kind in (ANNOUNCED, SECRET_REASONS) else None
        apply(view.setup, state, event)
        yield Entry(event, notes=state.notes, objection=objection, revised=revised)


def _recheck(view: View, state: State, event: Event) -> Revised | None:
    said = event.fields
    if not said["complete"]:
        return None  # Its secret half is rechecked, for those who may see that.
    binding = find_binding(view.setup, said["question"])
    answers = Answers(binding.question, {**binding.facts(state, said["about"]), **said["facts"]})
    now = settled_verdict(binding.question, answers.known)
    return None if now and (now.outcome, now.details) == (said["outcome"], said["details"]) else Revised(now)


def changes_by_last_undo(view: View) -> Iterator[Change]:
    """The public facts that the latest event changed, if it was an undo."""
    if not view.events or view.events[-1].kind != UNDO:
        return
    before, after = view.with_events(view.events[:-1]).state, view.state
    for subject, kind in after.kinds.items():
        for name, fact in after.keeps[kind].items():
            change = Change(subject, fact, before.facts[subject].get(name), after.facts[subject].get(name))
            if change.before != change.after and not fact.secret:
                yield change


def last_undoable(view: View) -> Event | None:
    entered = (event for event in reversed(view.live) if event.kind not in (UNDO, SECRET_REASONS))
    return next((event for event in entered if view.may_write(event.secret_of)), None)


def last_redoable(view: View) -> Event | None:
    """The latest undo that can be undone, unless play has gone on since."""
    for event in reversed(view.live):
        if event.kind != UNDO:
            return None
        target = view.by_key[event.target]
        if target.kind != UNDO and view.may_write(event.secret_of):
            return event
    return None


def house_rulings(view: View) -> list[Event]:
    return [event for event in view.live if event.kind == HOUSE_RULING and event.fields.get("keep")]


def lasting(view: View) -> list[Event]:
    """What "Play again" takes along: the table's house rules, and what it has read off its cards and charts."""
    kept = {event.key for event in house_rulings(view)}
    return [
        event
        for event in view.live
        if event.key in kept or event.kind == REMEMBERED or (event.kind == SET and event.fields["subject"] == HOUSE)
    ]
