"""Laying a revision of an event over the one that is known, by UID, RECURRENCE-ID and SEQUENCE (RFC 5546)."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime

from daywise.formats.ical.component import Component, Property, content_line
from daywise.formats.ical.details import person
from daywise.formats.ical.editing import Editor
from daywise.formats.ical.recurrence import Recurrence, is_override, reaches_forward, to_key
from daywise.formats.ical.times import Clocks, stamp
from daywise.formats.ical.versions import components, equivalent
from daywise.formats.ical.zones import definitions
from daywise.schedule.event import Person

QUESTIONS = {
    "COUNTER": "proposes another time",
    "DECLINECOUNTER": "turns down a proposal",
    "REFRESH": "asks for a copy",
}
"""Messages that change no event, and what each does."""

_Key = datetime | str | None
"""An override's original start, or its RECURRENCE-ID as written if that cannot be read. None for the master."""
_Parts = dict[_Key, Component]


def revised(known: str, arrived: str, method: str, clocks: Clocks, complete: bool) -> str:
    """`known`, with whatever is not older in `arrived`. Only a `complete` text drops overrides by lacking them."""
    ours, theirs = _parts(clocks, known, arrived)
    if method in ("", "REQUEST") and (None in theirs or (complete and None not in ours)):
        newer = _newer_than(theirs, ours, method, complete)
        return _text(theirs | newer) if newer else arrived
    for key, event in theirs.items():
        current = ours.get(key) or ours.get(None)
        if current and _is_older(event, current, method):
            continue
        if method == "CANCEL":
            ours |= _cancelled(ours, key, event)
        elif method == "REPLY":
            ours |= _answered(ours, key, event, clocks)
        elif method == "ADD":
            ours |= _extended(ours, event, clocks)
        else:
            ours[key] = event
    return _text(ours)


def changed_parts(text: str, known: str) -> str:
    """The components of `text` that differ. All of them if one has gone, since no overlay can say that."""
    old, new = (
        {each.source: each.text("RECURRENCE-ID") for each in components(one)} for one in (known, text)
    )
    return text if set(old.values()) - set(new.values()) else "".join(each for each in new if each not in old)


def latest_sequence(text: str) -> int:
    return max((each.number("SEQUENCE") for each in components(text)), default=0)


def has_master(text: str) -> bool:
    return not all(map(is_override, components(text)))


def leaves_edits_alone(edited: str, base: str, arrived: str, clocks: Clocks) -> bool:
    """Whether `arrived` is only about occurrences that are the same in the other two."""
    ours, before, theirs = _parts(clocks, edited, base, arrived)
    return None not in theirs and all(
        equivalent(*(each[key].source if key in each else "" for each in (ours, before)))
        for key in (None, *theirs)
    )


def with_replies_of(known: str, text: str, me: Collection[str], clocks: Clocks) -> str:
    """`text`, with the person's own answers as `known` has them."""
    ours, theirs = _parts(clocks, known, text)
    for key, event in theirs.items():
        if earlier := ours.get(key) or ours.get(None):
            theirs[key] = _with_answers(event, [each for each in _attendees(earlier) if each.address in me])
    return _text(theirs)


def with_zones_of(envelope: str, other: str) -> str:
    own = definitions(envelope)
    added = "".join(text for tzid, text in definitions(other).items() if tzid not in own)
    return envelope.removesuffix("END:VCALENDAR\n") + added + "END:VCALENDAR\n" if added else envelope


def _parts(clocks: Clocks, *texts: str) -> list[_Parts]:
    """Overrides are named on one master's clock, since a message may give the same start in another zone."""
    series = [components(each) for each in texts]
    frame = Recurrence([], clocks)
    with suppress(ValueError):
        frame = Recurrence([one for each in series for one in each if not is_override(one)][:1], clocks)

    def key(event: Component) -> _Key:
        try:
            return frame.original_of(event) if is_override(event) else None
        except ValueError:
            return event.text("RECURRENCE-ID")

    return [
        {key(one): one for one in sorted(each, key=lambda one: one.number("SEQUENCE"))} for each in series
    ]


def _text(parts: _Parts) -> str:
    return "".join(parts[key].source for key in sorted(parts, key=lambda key: key is not None))


def _is_older(event: Component, than: Component, method: str) -> bool:
    def times(name: str) -> tuple[str, str]:
        pair = event.text(name), than.text(name)
        return pair if all(pair) else ("", "")

    # In a calendar file DTSTAMP is only the time of the export, or of the event itself.
    new, old = times("DTSTAMP" if method else "LAST-MODIFIED")
    behind = than.number("SEQUENCE") - event.number("SEQUENCE")
    if method == "REPLY":
        return behind > 0
    return (behind > 0 and bool(method or new <= old)) or (behind == 0 and new < old)


def _newer_than(theirs: _Parts, ours: _Parts, method: str, complete: bool) -> _Parts:
    """The known parts that outlast a whole series."""
    master = theirs.get(None)
    is_behind = bool(master and None in ours and _is_older(master, ours[None], method))

    def outlasts(key: _Key, event: Component) -> bool:
        if key in theirs:
            return _is_older(theirs[key], event, method)
        if is_behind or not (complete or method):
            return True
        # It came in a message of its own, after this copy of the series was made.
        return bool(
            master
            and event.number("SEQUENCE") > master.number("SEQUENCE")
            and event.text("DTSTAMP") >= master.text("DTSTAMP")
        )

    if is_behind:
        for key in theirs.keys() - ours.keys():
            if theirs[key].number("SEQUENCE") <= ours[None].number("SEQUENCE"):
                del theirs[key]
    return {key: event for key, event in ours.items() if outlasts(key, event)}


def _cancelled(ours: _Parts, key: _Key, message: Component) -> _Parts:
    """The event keeps its details, which a cancellation need not repeat."""

    def is_meant(other: _Key) -> bool:
        is_later = isinstance(other, datetime) and isinstance(key, datetime) and other > key
        return key in (None, other) or (is_later and reaches_forward(message))

    meant = {other: event for other, event in ours.items() if is_meant(other)}
    if key not in meant or reaches_forward(message):
        meant[key] = message
        if key is not None and not message.tails("DTSTART"):
            start = message.tails("RECURRENCE-ID")[0].replace(";RANGE=THISANDFUTURE", "")
            meant[key] = message.adding(f"DTSTART{start}\n")
    for name in ("SEQUENCE", "DTSTAMP"):
        if written := message.text(name):
            meant = {
                other: event.setting(name, content_line(name, written)) for other, event in meant.items()
            }
    return {other: event.setting("STATUS", "STATUS:CANCELLED\n") for other, event in meant.items()}


def _attendees(event: Component) -> list[Person]:
    return list(map(person, event.all("ATTENDEE")))


def _with_answers(event: Component, people: Sequence[Person]) -> Component:
    answers = {each.address: each.reply for each in people if each.reply}

    def answer(attendee: Property) -> str | None:
        given = answers.get(person(attendee).address)
        return given and content_line("ATTENDEE", attendee.value, {**attendee.parameters, "PARTSTAT": given})

    return event.rewritten("ATTENDEE", answer)


def _answered(ours: _Parts, key: _Key, reply: Component, clocks: Clocks) -> _Parts:
    event = ours.get(key)
    if event is None and isinstance(key, datetime):
        with suppress(ValueError, KeyError):
            editor = Editor(_text(ours), clocks, key)
            event = editor.as_override(editor.placed(to_key(key)))
    return {key: _with_answers(event, _attendees(reply))} if event else {}


def _extended(ours: _Parts, added: Component, clocks: Clocks) -> _Parts:
    """One more occurrence: an extra date of the series, with its own details."""
    start = stamp(added, "DTSTART")
    if None not in ours or start is None:
        return {None: added} if start and not ours else {}
    key = Recurrence([ours[None]], clocks).wall(start)
    master = ours[None] if key in ours else ours[None].adding(start.line("RDATE"))
    return {None: master, key: added.setting("RECURRENCE-ID", start.line("RECURRENCE-ID"))}
