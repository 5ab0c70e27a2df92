"""Taking the steps of an earlier change set back, as a new one."""

from collections.abc import Sequence
from functools import partial

from daywise.assistant.calendar.audience import told_of
from daywise.assistant.calendar.consent import confirm_telling
from daywise.assistant.calendar.edits import clocks_of, with_text
from daywise.assistant.calendar.identity import title_of
from daywise.assistant.core.change_set import CALENDAR, SERIES, ChangeSet, Replacement, mark_of
from daywise.assistant.core.loop import unlearn
from daywise.assistant.core.shelf import Shelf
from daywise.errors import NeedsConfirmation, Stale
from daywise.formats.ical.editing import Editor
from daywise.formats.ical.versions import keep_overrides, same_occurrences, with_uid
from daywise.schedule.calendar import Calendar
from daywise.schedule.event import Series
from daywise.schedule.wording import say_count
from daywise.store.change_log import Step


class ChangedSince(Stale):
    def __init__(self, what: str, series: str = "") -> None:
        super().__init__(f"{what} has changed since")
        self.series = series


def take_back(change: ChangeSet, steps: Sequence[Step], notify: bool, regardless: bool = False) -> None:
    """Unless `regardless`, everything must still be as those steps left it."""
    store = change.store
    calendars = [each for each in steps if each.kind == CALENDAR]
    for step in calendars:
        current = next((each for each in store.calendars.all() if each.id == step.key), None)
        if step.before and not (current and current.connection):
            # One that its server deleted comes back as a copy.
            change.put_calendar(Calendar(**step.before)._replace(connection=""))
    _take_back_series(change, [each for each in steps if each.kind == SERIES], notify, regardless)
    for step in steps:
        if step.kind not in (SERIES, CALENDAR):
            _take_back_other(change, step)
    emptied = {each.id for each in store.calendars.all() if not each.connection}
    for step in calendars:
        if not step.before and step.key in emptied and not store.series.of(step.key):
            change.delete_calendar(step.key)


def _take_back_other(change: ChangeSet, step: Step) -> None:
    store = change.store
    if step.kind == "diary entries":
        change.replaced("diary entries", store.diary.swap(step.before))
    elif step.kind == "calls":
        change.replaced("calls", store.calls.swap(step.before))
        unlearn(change.store, {"calls": 0})
    elif step.kind == "names":
        change.replaced("names", store.phone.swap("name", step.before))
    # Statements about events long past are tidied away, which is no change of mind.
    elif store.statements.get(step.kind, step.key) in (step.after, step.before, None):
        change.restate(step.kind, step.key, step.before)
    else:
        raise ChangedSince("what it set")


def _take_back_series(change: ChangeSet, steps: Sequence[Step], notify: bool, regardless: bool) -> None:
    shelf = change.shelf
    stored = {each.id: each for each in shelf.store.series.get_many(each.key for each in steps)}
    calendars = {each.id: each for each in shelf.calendars}
    replacements: list[Replacement] = []
    told, deleted_there = list[str](), 0
    for step in steps:
        current, before = stored.get(step.key), step.before and Series(**step.before)
        if (either := current or before) is None:
            continue
        if either.calendar not in calendars:
            raise ChangedSince("its calendar")
        if not (regardless or _is_as_left(shelf, current, step)):
            raise ChangedSince(title_of(either) or "an event", step.key)
        if calendars[either.calendar].connection:
            restored = _as_a_new_edit(shelf, current, before, step)
            told += told_of(shelf, restored) if restored else []
            arrived = before is None and "mark" in (step.after or {})
            deleted_there += arrived and calendars[either.calendar].is_written_back
        else:
            restored = _as_it_was(current, before, step)
        replacements.append((current, restored))
    if deleted_there and not notify:
        also = f", and {', '.join(dict.fromkeys(told))} will be told" if told else ""
        raise NeedsConfirmation(
            f"That deletes {say_count(deleted_there, 'event')} from your calendar's server{also}."
        )
    confirm_telling(told, notify)
    change.edit_series(replacements)


def _is_as_left(shelf: Shelf, current: Series | None, step: Step) -> bool:
    if step.after and "mark" in step.after:
        return bool(current and mark_of(current) == step.after["mark"])
    left = step.after["text"] if step.after else ""
    if current is None:
        return not left
    editor_for = partial(Editor, clocks=clocks_of(shelf, current), now=shelf.clock.now)
    me = shelf.calendar(current.calendar).own_addresses(shelf.me)
    return same_occurrences(current.text, with_uid(left, current.uid), me, editor_for)


def _as_it_was(current: Series | None, before: Series | None, step: Step) -> Series | None:
    """In a copy. If a file has been imported since, that still tells how things stand out there."""
    left = step.after or {}
    if current is None or "base" not in left:
        return before
    if (current.base, current.incoming) == (left["base"], left["incoming"]):
        return before
    return _with_text_of(current, before) if before else current.removed


def _as_a_new_edit(shelf: Shelf, current: Series | None, before: Series | None, step: Step) -> Series | None:
    """In a synced calendar, where the base is what the server has, whatever is taken back here."""
    if current is None:
        return before._replace(base="", incoming="") if before and before.text else None
    if before is None:
        return current.removed
    left = step.after or {}
    if left.get("incoming", before.incoming) != before.incoming and left["base"] == current.base:
        # A dispute was settled, and nothing has been sent since.
        return before._replace(calendar=current.calendar)
    if left.get("base") == before.theirs not in ("", left.get("text")):
        # The person kept their own version, which has replaced the server's.
        return with_text(shelf, current, before.theirs)
    restored = _with_text_of(current, before)
    if restored.text and restored.last_day and "ATTENDEE" in current.base and restored.text != current.base:
        editor = Editor(restored.text, clocks_of(shelf, restored), shelf.clock.now)
        keep_overrides(current.base, editor)
        return with_text(shelf, restored, editor.text)
    return restored


def _with_text_of(current: Series, before: Series) -> Series:
    return current._replace(
        text=with_uid(before.text, current.uid), envelope=before.envelope,
        first_day=before.first_day, last_day=before.last_day,
    )  # fmt: skip
