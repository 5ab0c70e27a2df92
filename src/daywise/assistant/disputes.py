"""Events that changed both here and in their calendar."""

from daywise.assistant.rewriting import clocks_of, with_text
from daywise.assistant.snapshot import Snapshot
from daywise.formats.ical.component import Component
from daywise.formats.ical.details import person
from daywise.formats.ical.editing import Editor
from daywise.formats.ical.versions import carry_replies
from daywise.schedule.event import Instance, Series
from daywise.schedule.understanding import is_own_address
from daywise.schedule.wording import say_when


def describe(snapshot: Snapshot, series: Series, text: str, unlike: str = "") -> str:
    """A version of a series in a few words, by its first instance that `unlike` lacks."""
    if not text:
        return "removed"

    def instances(version: str) -> list[Instance]:
        stored = with_text(snapshot, series, version)
        return list(snapshot.index.expand([stored], snapshot.index.window)) if stored.last_day else []

    others = {each[4:] for each in instances(unlike)}
    own = min(
        (each for each in instances(text) if each[4:] not in others),
        key=lambda each: each.start,
        default=None,
    )
    if own is None:
        return Component(text).text("SUMMARY") or "(no title)"
    place = f" at {own.details.location}" if own.details.location else ""
    return f"{own.details.title}, {say_when(own.start, own.end, snapshot.zone)}{place}"


def own_version(snapshot: Snapshot, series: Series) -> str:
    """The person's side of a dispute. Of another's meeting, only the reply is theirs to keep."""
    me = snapshot.calendar(series.calendar).own_addresses(snapshot.me)
    organizer = Component(series.text).first("ORGANIZER") if series.text else None
    said_to_be_own = snapshot.stated["correction"].get(f"series:{series.id}", {}).get("mine")
    if organizer is None or is_own_address(person(organizer).address, me) or said_to_be_own:
        return series.text
    if not with_text(snapshot, series, series.theirs).last_day:
        return series.theirs
    editor = Editor(series.theirs, clocks_of(snapshot, series), snapshot.now)
    carry_replies(series.text, editor, me)
    return editor.text
