"""Events that changed both here and in their calendar."""

from typing import Literal, NamedTuple

from daywise.assistant.calendar.audience import is_anothers, told_of
from daywise.assistant.calendar.consent import confirm_telling
from daywise.assistant.calendar.edits import clocks_of, with_text
from daywise.assistant.calendar.identity import title_of
from daywise.assistant.calendar.splits import doubled_by, later_halves
from daywise.assistant.core.change_set import ChangeSet
from daywise.assistant.core.shelf import Shelf
from daywise.errors import Check, NotFound
from daywise.formats.ical.component import Component
from daywise.formats.ical.editing import Editor
from daywise.formats.ical.versions import carry_replies
from daywise.schedule.event import Instance, Series
from daywise.schedule.wording import say_when

Side = Literal["mine", "theirs"]


class Dispute(NamedTuple):
    id: str
    calendar: str
    mine: str
    theirs: str
    tells: list[str]
    """Who hears of it if the person keeps their own."""


def describe(shelf: Shelf, series: Series, text: str, unlike: str = "") -> str:
    """A version of a series in a few words, by its first instance that `unlike` lacks."""
    if not text:
        return "removed"

    def instances(version: str) -> list[Instance]:
        stored = with_text(shelf, series, version)
        return list(shelf.index.expand([stored], shelf.index.window)) if stored.last_day else []

    others = {each[4:] for each in instances(unlike)}
    own = min(
        (each for each in instances(text) if each[4:] not in others),
        key=lambda each: each.start,
        default=None,
    )
    if own is None:
        return Component(text).text("SUMMARY") or "(no title)"
    place = f" at {own.details.location}" if own.details.location else ""
    return f"{own.details.title}, {say_when(own.start, own.end, shelf.clock.zone)}{place}"


def disputes(shelf: Shelf) -> list[Dispute]:
    return [
        Dispute(
            each.id, shelf.calendar(each.calendar).name,
            _describe_ours(shelf, each), describe(shelf, each, each.theirs, unlike=each.text),
            told_of(shelf, _settled(shelf, each, "mine")),
        )
        for each in shelf.store.series.disputed()
    ]  # fmt: skip


def _describe_ours(shelf: Shelf, series: Series) -> str:
    halves = [describe(shelf, half, half.text) for half in _going_with(shelf, series)]
    return (
        f"{halves[0]}, and those that follow"
        if halves
        else describe(shelf, series, series.text, series.theirs)
    )


def settle(change: ChangeSet, name: str, keep: Side, notify: bool) -> None:
    shelf = change.shelf
    series = shelf.store.series.get(name)
    if series is None or not series.incoming:
        raise NotFound("No event with that id has two versions.", Check("disputes", name))
    settled, halves = _settled(shelf, series, keep), _going_with(shelf, series)
    if keep == "mine":
        confirm_telling((name for each in (settled, *halves) for name in told_of(shelf, each)), notify)
    else:
        confirm_telling((name for each in halves for name in told_of(shelf, each.emptied)), notify)
        change.edit_series([(each, each.removed) for each in halves])
    kept = f"Keep {describe(shelf, series, settled.text)}"
    change.summary = kept if settled.text else f"Remove {title_of(series)}"
    change.put_series(settled)


def _going_with(shelf: Shelf, series: Series) -> list[Series]:
    """The later halves that stand or fall with the person's side."""
    unsent = [
        half for half, _ in later_halves(shelf, series.id) if not half.base and series.text != series.base
    ]
    return list(dict.fromkeys([*unsent, *doubled_by(shelf, series, series._replace(text=series.theirs))]))


def _settled(shelf: Shelf, series: Series, keep: Side) -> Series:
    text = _own_version(shelf, series) if keep == "mine" else series.theirs
    return with_text(shelf, series, text)._replace(base=series.theirs, incoming="")


def _own_version(shelf: Shelf, series: Series) -> str:
    """The person's side of a dispute. Of another's meeting, only the reply is theirs to keep."""
    is_copy = not shelf.calendar(series.calendar).connection
    if not is_anothers(shelf, series) or (is_copy and not series.theirs):
        return series.text
    if not with_text(shelf, series, series.theirs).last_day:
        return series.theirs
    editor = Editor(series.theirs, clocks_of(shelf, series), shelf.clock.now)
    carry_replies(series.text, editor, shelf.calendar(series.calendar).own_addresses(shelf.me))
    return editor.text
