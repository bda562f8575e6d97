"""A table's state, events and consequences in the reader's language."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from judge.checker import AnyFact, Fact, Title, Value
from judge.checker.deciding import decide
from judge.checker.facts import spell
from judge.tables.admitting import Objection
from judge.tables.log import HOUSE_RULING, INVITATION, KEPT, ONLOOKER, REFEREE, UNDO, Event, View
from judge.tables.setup import Setup
from judge.tabletop import HOUSE, NOBODY, SET, TABLE, About, Binding, Note, Who
from judge.wording import Json
from judge.wording.caveats import in_doubt, joined
from judge.wording.question_json import ruling_json
from judge.wording.questions import FactWording, QuestionWording, is_run


@dataclass(frozen=True)
class TableWording(FactWording):
    setup: Setup
    kind: str | None = None
    """The kind of event whose fields are being worded."""

    def _messages(self, fact: AnyFact, key: str) -> Iterable[str]:
        return self.setup.rules.fact_messages(fact, key, self.kind)

    def of_event(self, kind: str) -> "TableWording":
        return replace(self, kind=kind)

    def say(self, key: str, /, **arguments: object) -> str:
        """One of the game's own messages."""
        return self.voice.say(f"{self.setup.game}:{key}", **arguments)

    def name(self, subject: str) -> str:
        if subject in self.setup.seats:
            number = self.setup.seats.index(subject) + 1
            name = self.setup.players[number - 1]
            return name if self.setup.players.count(name) == 1 else f"{name} ({number})"
        if subject in (TABLE, HOUSE):
            return self.voice.say("tables.the-game") if subject == TABLE else self.voice.say("tables.house-rules")
        if ">" in subject:
            return " → ".join(map(self.name, subject.split(">")))
        kind = subject.rstrip("0123456789")
        return self.say(f"subject.{kind}", number=subject.removeprefix(kind))

    def role(self, role: str) -> str:
        say = self.voice.say
        names = {REFEREE: say("tables.referee"), ONLOOKER: say("tables.onlooker"), INVITATION: say("tables.invitation")}
        return names.get(role) or self.name(role)

    def value(self, fact: AnyFact, value: Value | None) -> str:
        if value is None:
            return self.voice.say("tables.unknown")
        if isinstance(fact, Who):
            if value == NOBODY:
                return self._of_fact(fact, f"is.{NOBODY}") or self.voice.say("tables.nobody")
            return self.name(fact.subject(value))
        return super().value(fact, value)

    def values(self, fact: AnyFact, values: Sequence[Value], view: View) -> str:
        """What a table knows of a fact: its value, the few that remain, or nothing."""
        if len(values) > 1 and set(values) == set(view.state.options(fact)):
            return self.value(fact, None)
        if len(values) > 3 and is_run(fact, values):
            return self.voice.say("ruling.range", first=values[0], last=values[-1])
        return joined(self.voice.say("tables.or"), (self.value(fact, value) for value in values))

    def note(self, note: Note) -> str:
        def word(value: str | int | Title) -> str | int:
            if isinstance(value, Title):
                return self.title_of(value.passage)
            return self.name(value) if isinstance(value, str) else value

        return self.say(note.key, **{name: word(value) for name, value in note.arguments.items()})

    def about(self, binding: Binding, about: About) -> str:
        """`Declarante: Ana, Quien rechaza: Luis`."""
        label = QuestionWording(self.voice, binding.question).label
        named = ((label(role), self.value(role, about[role.name])) for role in binding.about if role.name in about)
        return self.voice.join(
            name if name.startswith(role) else self.voice.say("ruling.condition", fact=role, values=name)
            for role, name in named
        )

    def line(self, view: View, event: Event) -> str:
        say, fields = self.voice.say, event.fields
        if event.kind == UNDO:
            return self._undo_line(view, event)
        if event.kind == KEPT:
            kept = view.by_key[event.target]
            is_endless = view.undo_chains[kept.key][0].kind == KEPT
            return say("tables.line-kept", line="…" if is_endless else self.line(view, kept))
        if event.is_announcement:
            return say("tables.line-announced", text=self.recorded(event)["text"])
        if event.is_obsolete and event.wording:
            return cast(str, self.recorded(event)["text"])
        if event.kind == SET:
            fact = view.state.find_fact(fields["subject"], fields["fact"]) or Fact(fields["fact"], ())
            subject, value = self.name(fields["subject"]), self.value(fact, fields.get("value"))
            return say("tables.line-set", subject=subject, fact=self.label(fact) or fact.name, value=value)
        if event.is_obsolete:
            return self._obsolete_line(event)
        if event.kind == HOUSE_RULING:
            return say("tables.line-house-ruling", text=fields["text"])
        kind = self.setup.rules.event_kinds[event.kind]
        words = self.of_event(kind.name)
        arguments = {
            fact.name: given if type(given) is int and not isinstance(fact, Who) else words.value(fact, given)
            for fact in kind.fields
            if (given := fields.get(fact.name)) is not None
        }
        return self.say(kind.sentence(fields), **arguments)

    def _obsolete_line(self, event: Event) -> str:
        """For one that was stored without its words: by the messages that remain, or else by its names."""
        rules, fields, words = self.setup.rules, event.fields, self.of_event(event.kind)
        roles = [binding.about for binding in rules.bindings]
        kinds = [kind.fields for kind in rules.events if kind.name == event.kind]
        declared = {fact.name: fact for facts in (*roles, *rules.facts.values(), *kinds) for fact in facts}

        def word(name: str, value: Any) -> str | int:
            naming = (fact for fact in declared.values() if fact.named_under and value in fact.values)
            fact = declared.get(name) or next(naming, Fact(name, ()))
            if value in self.setup.seats:
                return self.name(value)
            return value if type(value) is int and not isinstance(fact, Who) else words.value(fact, value)

        arguments = {name: word(name, value) for name, value in fields.items()}
        line = f"event.{event.kind}.line"
        keys = [*(f"{line}.{end}" for name in fields for end in (spell(fields[name]), name)), line]
        said = (self.voice.optional(f"{self.setup.game}:{key}", **arguments) for key in keys)
        return next(filter(None, said), " · ".join([event.kind, *map(str, arguments.values())]))

    def caption(self, view: View, event: Event) -> str:
        """What may be said aloud of an event."""
        if event.secret_of is None:
            return self.line(view, event)
        return self.voice.say("tables.secret-of", name=self.role(event.secret_of))

    def _undo_line(self, view: View, event: Event) -> str:
        first, earlier_undos = view.undo_chains[event.target]
        line, retracts = self.line(view, first), earlier_undos % 2 == 0
        return (
            self.voice.say("tables.line-undo", line=line) if retracts else self.voice.say("tables.line-redo", line=line)
        )

    def recorded(self, event: Event) -> Json:
        """As it was worded then, in the first of the reader's languages that had it."""
        wordings: dict[str, Json] = json.loads(event.wording)
        lang = next(lang for lang in (*self.voice.languages, *wordings) if lang in wordings)
        foreign = lang if lang != self.voice.lang else ""
        steps = wordings[lang]["steps"] if event.is_announcement else ()
        return _restored(wordings[lang], foreign) | {"steps": [_restored(step, foreign) for step in steps]}

    def objection(self, objection: Objection) -> Json:
        """With the fields of a ruling that say why."""
        if isinstance(objection, Note):
            text = self.note(objection)
            return {"text": text, "steps": [{"text": text, "cites": list(objection.cites), "reading": False}]}
        question = objection.question.following(self.setup.club_readings)
        return ruling_json(self.voice, decide(replace(objection, question=question)))


def _restored(sentence: Json, foreign: str) -> Json:
    if not (foreign or sentence.get("stale") or sentence.get("untranslated")):
        return sentence
    is_stale, language = bool(sentence.get("stale")), str(sentence.get("untranslated") or foreign)
    return sentence | {"text": in_doubt(sentence["text"], is_stale, language)}
