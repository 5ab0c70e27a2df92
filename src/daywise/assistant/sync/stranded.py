"""Changes in a calendar whose source takes none. Left there, they would hide conflicts that are still real."""

from collections.abc import Iterator, Sequence

from daywise.assistant.calendar.edits import with_text
from daywise.assistant.calendar.splits import later_halves
from daywise.assistant.core.change_set import ChangeSet
from daywise.assistant.core.context import Context
from daywise.assistant.core.shelf import Shelf
from daywise.assistant.core.transaction import changing
from daywise.schedule.calendar import Calendar, calendar_id
from daywise.schedule.event import Series
from daywise.schedule.wording import say_count


def clear_stranded(context: Context, calendar: Calendar) -> Iterator[str]:
    """The source's versions hold, and what the person added gets a calendar of its own. Says what was done."""
    rows = context.store.series
    if not (calendar.read_only and rows.edited(calendar.id)):
        return
    with changing(context, "sync") as change:
        shelf, edited = change.shelf, rows.edited(calendar.id)
        fixed = [each for each in edited if each.base]
        halves = {
            half.id: half for each in fixed for half, _ in later_halves(shelf, each.id) if not half.base
        }
        added = [each for each in edited if not each.base and each.id not in halves]
        change.replace_series([(each, _as_at_the_source(shelf, each)) for each in fixed])
        change.replace_series([(each, None) for each in halves.values()])
        change.summary = f"{calendar.name} takes no changes"
        home = _rehouse(change, calendar, added) if added else ""
    if fixed:
        yield (
            f"{change.summary}, so the source's version holds for {say_count(len(fixed), 'event')} "
            "that you had changed. Yours is in the history."
        )
    if added:
        yield f"{change.summary}, so {home} now holds the {say_count(len(added), 'event')} that you had added."


def _as_at_the_source(shelf: Shelf, series: Series) -> Series | None:
    text = series.theirs if series.incoming else series.base
    return with_text(shelf, series, text)._replace(base=text, incoming="") if text else None


def _rehouse(change: ChangeSet, calendar: Calendar, added: Sequence[Series]) -> str:
    name, calendars = f"{calendar.name} (added here)", change.shelf.calendars
    if all(each.id != calendar_id(name) for each in calendars):
        change.put_calendar(Calendar(calendar_id(name), name, max(each.position for each in calendars) + 1))
    change.replace_series([(each, each._replace(calendar=calendar_id(name))) for each in added])
    return name
