"""A table's events as one link sees them, and the state that follows from those."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

# The standard library's has one lock for all instances in Python 3.11, so one table's fold would hold up every other.
from werkzeug.utils import cached_property

from judge.checker.deciding import Ruling
from judge.tables.pacing import giving_way
from judge.tables.setup import Setup
from judge.tabletop import SET, State

REFEREE = "referee"
ONLOOKER = "table"
INVITATION = "invite"
"""At a table without a referee: a link that lets each player take their own seat, and does nothing else."""

# The kinds of event that every game has, besides SET.
UNDO = "undo"
KEPT = "kept"
ANNOUNCED = "announced"
SECRET_REASONS = "secret-reasons"
HOUSE_RULING = "house-ruling"

RECENT_EVENTS = 8
"""So many can be undone without folding the whole log again."""

compact_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

Key = tuple[str | None, str]
"""Whose secret an event is, and its id. Ids may repeat, or a refusal would tell that an unseen event has one."""
Wordings = dict[str, dict[str, Any]]
"""By language: a `text`, and for an announcement its `steps`."""


@dataclass(frozen=True, slots=True)
class Event:
    id: str
    kind: str
    fields: Mapping[str, Any]
    author: str
    secret_of: str | None
    """The only role that sees it, besides a referee."""
    overridden: bool
    wording: bytes
    """How it was worded when it was recorded, as JSON. That is seldom read, and takes ten times the room parsed."""
    size: int
    """In bytes."""
    is_obsolete: bool = False
    """It names something that today's rules no longer have."""

    @classmethod
    def of(
        cls, event_id: str, kind: str, fields: Mapping[str, Any], author: str, secret_of: str | None, overridden: bool
    ) -> "Event":
        rest = {name: value for name, value in fields.items() if name != "wording"}
        wording = compact_json(fields["wording"]).encode() if "wording" in fields else b""
        size = len((event_id + compact_json(rest)).encode()) + len(wording)
        return cls(event_id, kind, rest, author, secret_of, overridden, wording, size)

    @property
    def is_announcement(self) -> bool:
        return self.kind in (ANNOUNCED, SECRET_REASONS)

    @property
    def all_fields(self) -> Mapping[str, Any]:
        return {**self.fields, "wording": json.loads(self.wording)} if self.wording else self.fields

    @property
    def key(self) -> Key:
        return self.secret_of, self.id

    @property
    def target(self) -> Key:
        """What it takes back or keeps. That is as secret as itself, unless a public event was kept in private."""
        return None if self.fields.get("privately") else self.secret_of, self.fields["target"]


class Checkpoint(NamedTuple):
    events: list[Event]
    state: State
    """After those events. Views share it, so it is copied and never changed."""


@dataclass
class Progress:
    """How far the work on one link's log has got. Its views share it, and each checks that it fits their events."""

    checkpoint: Checkpoint | None = None
    replay: Any = None
    """The history's."""


@dataclass(frozen=True, eq=False)
class View:
    """One table through one link. What the link may not see was never read, so nothing made from this can leak it."""

    table_id: str
    setup: Setup
    role: str
    """`referee`, `table`, or a seat such as `p2`."""
    events: tuple[Event, ...]
    progress: Progress = field(default_factory=Progress)
    public_progress: Progress = field(default_factory=Progress)

    @property
    def version(self) -> int:
        return len(self.events)

    @cached_property
    def retracted(self) -> set[Key]:
        # From the end, because an undo counts only if it has not been undone itself.
        retracted: set[Key] = set()
        for event in reversed(self.events):
            if event.kind == UNDO and event.key not in retracted:
                retracted.add(event.target)
        # A ruling's secret reasons come right after it, and go with it.
        for ruling, reasons in pairwise(self.events) if retracted else ():
            if reasons.kind == SECRET_REASONS and ruling.kind == ANNOUNCED and ruling.key in retracted:
                retracted.add(reasons.key)
        return retracted

    @cached_property
    def live(self) -> list[Event]:
        return [event for event in self.events if event.key not in self.retracted]

    @cached_property
    def state(self) -> State:
        start = self.progress.checkpoint
        if start is None or self.live[: len(start.events)] != start.events:
            start = Checkpoint([], self.setup.first_state())
        # The checkpoint stays a little behind the end of the log, where most undos strike.
        if (end := len(self.live) - RECENT_EVENTS) > len(start.events):
            start = self.progress.checkpoint = Checkpoint(self.live[:end], self._fold(start, end))
        return self._fold(start, len(self.live))

    @property
    def public(self) -> "View":
        """What everyone at the table knows."""
        return self._without_secrets or self

    @cached_property
    def _without_secrets(self) -> "View | None":
        """None if there are none, since a view that held itself would stay in memory after its last use."""
        events = tuple(event for event in self.events if event.secret_of is None)
        return replace(self, events=events, progress=self.public_progress) if len(events) < self.version else None

    @cached_property
    def before_last_event(self) -> "View":
        """With a progress of its own, so that its work does not disturb this one's."""
        progress, public = replace(self.progress), replace(self.public_progress)
        return replace(self, events=self.events[:-1], progress=progress, public_progress=public)

    def extended(self, events: Sequence[Event]) -> "View":
        return replace(self, events=(*self.events, *events)) if events else self

    def _fold(self, start: Checkpoint, end: int) -> State:
        state = start.state.copy()
        for event in giving_way(self.live[len(start.events) : end]):
            apply(self.setup, state, event)
        return state

    @cached_property
    def by_key(self) -> dict[Key, Event]:
        return {event.key: event for event in self.events}

    @cached_property
    def undo_chains(self) -> dict[Key, tuple[Event, int]]:
        """The event that an undo of an undo of ... comes down to, and through how many undos."""
        chains: dict[Key, tuple[Event, int]] = {}
        for event in self.events:
            first, undos = chains[event.target] if event.kind == UNDO else (event, -1)
            chains[event.key] = first, undos + 1
        return chains

    def is_in_doubt(self, event: Event) -> bool:
        """Whether it is obsolete, and there is no telling which facts it changed."""
        if not event.is_obsolete or event.is_announcement or event.kind == SET:
            return False
        return event.kind not in self.setup.rules.retired

    @cached_property
    def has_unsettled_doubts(self) -> bool:
        """Whether such an event stands that nobody has reviewed."""
        in_doubt = {event.key for event in self.live if self.is_in_doubt(event)}
        return bool(in_doubt - {event.target for event in self.live if event.kind == KEPT})

    def has_recorded(self, event_id: str) -> bool:
        """Whether this link has sent that id before."""
        return any(event.id == event_id and event.author == self.role for event in self.events)

    def may_write(self, secret_of: str | None = None) -> bool:
        """Whether this link may record a public event, or a secret of this role's."""
        return self.is_in_charge(secret_of) and not self.setup.is_closed

    def is_in_charge(self, secret_of: str | None = None) -> bool:
        if self.role == REFEREE:
            return True
        return self.role in self.setup.seats and (secret_of == self.role if secret_of else not self.setup.referee)


class Scribe(Protocol):
    """Supplies the words that are stored with an event."""

    def line(self, view: View, event: Event) -> Wordings: ...

    def ruling(self, ruling: Ruling) -> Wordings: ...


def apply(setup: Setup, state: State, event: Event) -> None:
    rules = setup.rules
    state.notes = []
    if event.kind == SET:
        subject, name = event.fields["subject"], event.fields["fact"]
        if fact := state.find_fact(subject, name):
            # Whatever a value that is gone stood for, the earlier one no longer holds.
            value = None if event.is_obsolete else event.fields["value"]
            state.set(subject, fact, setup.club_reading(fact) if value is None else value)
            rules.after_set(state, subject, name)
    elif event.is_obsolete:
        return
    elif kind := rules.event_kinds.get(event.kind):
        kind.apply(state, **event.fields)
    # Public state has to follow from public events alone, down to when it changes.
    if event.secret_of is None:
        rules.settle(state)
