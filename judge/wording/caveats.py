"""Sentences that know whether their translation can be trusted, so that whatever shows one can warn its reader.

Words come from a `CarefulVoice`. Pages show them through the `in_language` filter, commands through `with_warning`,
and the API lists them by `warnings_json`.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from judge.library.units import Unit
from judge.library.voice import Voice
from judge.wording import Json

PLACEHOLDER = re.compile(r"\$\{?\w+\}?", re.ASCII)


class Doubtful(str):
    """A text of which some part is translated from an original that has changed since, untranslated or edited here."""

    is_stale = False
    is_edited = False
    untranslated = ""
    """The language of the part that is not in the reader's."""


@dataclass(frozen=True)
class CarefulVoice(Voice):
    @classmethod
    def of(cls, voice: Voice) -> "CarefulVoice":
        return voice if isinstance(voice, cls) else cls(**vars(voice))

    def say(self, key: str, /, **arguments: object) -> str:
        text, message = super().say(key, **arguments), self.unit(key)
        return made_of(text, [self._from(message, message.text) if message else "", *arguments.values()])

    def title(self, passage: str) -> str:
        """Its id will do for one that is gone or could not be read."""
        unit = self.library.get(passage, self.lang)
        return self._from(unit, unit.title) if unit else passage

    def join(self, items: Iterable[str]) -> str:
        return joined(self.say("list.separator"), items)

    def _from(self, unit: Unit, text: str) -> str:
        is_stale, is_foreign = self.library.is_stale(unit), unit.lang != self.lang
        is_edited = unit.kind == "message" and self.library.is_edited_here(unit.id)
        # Mere punctuation, such as that between two sentences, misleads nobody.
        if not (is_stale or is_foreign or is_edited) or not re.search(r"\w", PLACEHOLDER.sub("", text)):
            return text
        return in_doubt(text, is_stale, unit.lang if is_foreign else "", is_edited)


def made_of(text: str, parts: Iterable[object]) -> str:
    """The text, as doubtful as the parts that went into it."""
    doubts = [part for part in parts if isinstance(part, Doubtful)]
    if not doubts:
        return text
    language = next((part.untranslated for part in doubts if part.untranslated), "")
    return in_doubt(text, any(part.is_stale for part in doubts), language, any(part.is_edited for part in doubts))


def joined(separator: str, items: Iterable[str]) -> str:
    parts = list(items)
    return made_of(separator.join(parts), [separator, *parts] if len(parts) > 1 else parts)


def warning(voice: Voice, text: object) -> str:
    """A few words to put beside the text, if it needs any."""
    if not isinstance(text, Doubtful):
        return ""
    if text.is_stale:
        return voice.say("mark.stale")
    return voice.say("basis.edited") if text.is_edited else voice.say("mark.untranslated")


def with_warning(voice: Voice, text: str) -> str:
    return f"{text} [{words}]" if (words := warning(voice, text)) else text


def warnings_json(texts: Iterable[object]) -> Json:
    doubts = {str(text): text for text in texts if isinstance(text, Doubtful)}
    return {
        "edited": [plain for plain, text in doubts.items() if text.is_edited],
        "stale": [plain for plain, text in doubts.items() if text.is_stale],
        "untranslated": [plain for plain, text in doubts.items() if text.untranslated],
    }


def in_doubt(text: str, is_stale: bool, untranslated: str, is_edited: bool = False) -> Doubtful:
    doubtful = Doubtful(text)
    doubtful.is_stale, doubtful.untranslated, doubtful.is_edited = is_stale, untranslated, is_edited
    return doubtful
