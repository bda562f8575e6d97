"""What outlasts a game: the table's house rules."""

from judge.tables.log import HOUSE_RULING, Event, View
from judge.tabletop import HOUSE, SET


def _is_house_rule(event: Event) -> bool:
    return event.kind == HOUSE_RULING and bool(event.fields.get("keep"))


def carried_over(view: View) -> list[Event]:
    """What "Play again" takes along. Of a value that was entered several times, the last is enough."""
    latest: dict[object, Event] = {}
    for event in (event for event in view.live if not event.is_obsolete):
        fields = event.fields
        if _is_house_rule(event):
            slot: object = event.key
        elif event.kind == SET and fields["subject"] == HOUSE:
            slot = fields["fact"]
        else:
            continue
        latest.pop(slot, None)
        latest[slot] = event
    return list(latest.values())
