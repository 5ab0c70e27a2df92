"""Events that changed both here and in their calendar."""

from typing import Literal, NamedTuple

from daywise.assistant.audience import audience, is_anothers
from daywise.assistant.change_set import ChangeSet
from daywise.assistant.consent import confirm_telling
from daywise.assistant.identity import title_of
from daywise.assistant.rewriting import clocks_of, with_text
from daywise.assistant.snapshot import Snapshot
from daywise.assistant.splits import doubled_by, later_halves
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


def disputes(snapshot: Snapshot) -> list[Dispute]:
    return [
        Dispute(
            each.id, snapshot.calendar(each.calendar).name,
            _describe_ours(snapshot, each), describe(snapshot, each, each.theirs, unlike=each.text),
            audience(snapshot, _settled(snapshot, each, "mine")),
        )
        for each in snapshot.store.series.disputed()
    ]  # fmt: skip


def _describe_ours(snapshot: Snapshot, series: Series) -> str:
    halves = [describe(snapshot, half, half.text) for half in _going_with(snapshot, series)]
    return (
        f"{halves[0]}, and those that follow"
        if halves
        else describe(snapshot, series, series.text, series.theirs)
    )


def settle(change: ChangeSet, name: str, keep: Side, notify: bool) -> None:
    snapshot = change.snapshot
    series = snapshot.store.series.get(name)
    if series is None or not series.incoming:
        raise NotFound("No event with that id has two versions.", Check("disputes", name))
    settled, halves = _settled(snapshot, series, keep), _going_with(snapshot, series)
    if keep == "mine":
        confirm_telling((name for each in (settled, *halves) for name in audience(snapshot, each)), notify)
    else:
        confirm_telling((name for each in halves for name in audience(snapshot, each.emptied)), notify)
        change.edit_series([(each, each.removed) for each in halves])
    kept = f"Keep {describe(snapshot, series, settled.text)}"
    change.summary = kept if settled.text else f"Remove {title_of(series)}"
    change.put_series(settled)


def _going_with(snapshot: Snapshot, series: Series) -> list[Series]:
    """The later halves that stand or fall with the person's side."""
    unsent = [
        half for half, _ in later_halves(snapshot, series.id) if not half.base and series.text != series.base
    ]
    return list(dict.fromkeys([*unsent, *doubled_by(snapshot, series, series._replace(text=series.theirs))]))


def _settled(snapshot: Snapshot, series: Series, keep: Side) -> Series:
    text = _own_version(snapshot, series) if keep == "mine" else series.theirs
    return with_text(snapshot, series, text)._replace(base=series.theirs, incoming="")


def _own_version(snapshot: Snapshot, series: Series) -> str:
    """The person's side of a dispute. Of another's meeting, only the reply is theirs to keep."""
    is_copy = not snapshot.calendar(series.calendar).connection
    if not is_anothers(snapshot, series) or (is_copy and not series.theirs):
        return series.text
    if not with_text(snapshot, series, series.theirs).last_day:
        return series.theirs
    editor = Editor(series.theirs, clocks_of(snapshot, series), snapshot.now)
    carry_replies(series.text, editor, snapshot.calendar(series.calendar).own_addresses(snapshot.me))
    return editor.text
