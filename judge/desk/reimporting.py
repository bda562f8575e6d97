"""What a book's new edition means for the work that was done on it at the desk."""

from judge.importing.book_store import Comparison
from judge.library.snapshot import Library
from judge.library.units import Unit


def kept_edits(library: Library, edition: Comparison) -> dict[str, Unit]:
    """By id, the edited texts that readers go on getting in place of the edition's changes."""
    texts = (library.exact(change.id, edition.lang) for change in edition.changed)
    return {text.id: text for text in texts if text and text.revision}


def lost_work(library: Library, edition: Comparison) -> int:
    """How many of the passages that it drops have been edited, translated or ruled on."""
    sources = filter(None, (library.source(change.id) for change in edition.removed))
    ruled_on = {ruling.subject_id for ruling in library.club.all}
    return sum(bool(one.revision or library.is_translated(one.id) or one.id in ruled_on) for one in sources)
