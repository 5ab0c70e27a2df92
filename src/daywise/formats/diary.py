"""Diaries of what was done: plain CSV, the exports of Toggl and Clockify, and Timewarrior's JSON."""

import json
import re
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta, tzinfo
from typing import Any, NamedTuple

from daywise.errors import BadInput
from daywise.formats.cells import count, keyword
from daywise.formats.dates import DateOrder
from daywise.formats.durations import DURATION_FIELDS
from daywise.formats.files import File, decode
from daywise.formats.table import Row, headings, read_table
from daywise.formats.teams import PEOPLE_HEADINGS, own_rows
from daywise.formats.timing import SECOND_COLUMNS, TIMING_HEADINGS, Timing
from daywise.schedule.span import WEEK, instant
from daywise.schedule.task import Status, Task
from daywise.schedule.words import plain

_HEADINGS = TIMING_HEADINGS | PEOPLE_HEADINGS | headings(
    start="from",
    end="to",
    title="title, description, activity, name",
    task="task",
    category="category, project, type",
    tags="tags",
    location="location, place",
    importance="importance, priority",
    status="status, completed, done",
    delay="delay",
    device="device",
    interruptions="interruptions",
    weather="weather",
)  # fmt: skip
_REQUIRED = [{"start", "start_time"}, {"end", "end_time", *DURATION_FIELDS}]
_STATUS: dict[str, Status] = {
    **dict.fromkeys(("done", "completed", "yes", "true", "1"), "done"),
    **dict.fromkeys(("skipped", "no", "false", "0"), "skipped"),
    "late": "late",
}
_IMPORTANCE = {"low": 2, "medium": 3, "high": 5, **{str(level): level for level in range(1, 6)}}
# Timewarrior's tags may hold commas, so they share a cell with this between them.
_BETWEEN_TAGS = "\0"


class Diary(NamedTuple):
    tasks: list[Task]
    problems: list[str]


def read_diary(
    file: File, zone: tzinfo, order: DateOrder | None, me: Collection[str] = (), person: str | None = None
) -> Diary:
    """Of a team's report, only the rows of `person`, or else of whoever has one of the addresses in `me`."""
    everyone = _rows(file)
    rows, notes = own_rows(file.name, everyone, me, person)
    timing, uses = (
        Timing.of(file.name, everyone, order),
        Counter(plain(tag) for row in rows for tag in _tags(row.cells)),
    )
    tasks, problems, spellings = list[Task](), list[str](), dict[str, str]()
    for line, cells, _ in rows:
        try:
            task = _task(cells, *_times(cells, timing, zone), uses)
        except (ValueError, OverflowError) as error:
            problems.append(f"line {line} is left out: {error}")
        else:
            tasks.append(
                task._replace(category=spellings.setdefault(task.category.casefold(), task.category))
            )
    if problems and not tasks:
        raise BadInput(f"{file.name} has no usable entry; {problems[0]}.")
    return Diary(sorted(tasks, key=lambda each: each.start), notes + problems)


def _rows(file: File) -> list[Row]:
    text = decode(file.data)
    if re.match(r"\s*\[\s*[{\]]", text):
        return _timewarrior(file.name, text)
    if (rows := read_table(file.name, text, _HEADINGS, _REQUIRED, SECOND_COLUMNS)) is not None:
        return rows
    raise BadInput(
        f"{file.name} is no diary. Give a CSV with start, end and title columns, or Timewarrior's JSON."
    )


def _timewarrior(name: str, text: str) -> list[Row]:
    try:
        intervals = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{name} is not what `timew export` writes; export it again.") from error
    rows = (
        Row(number, _interval(each) if isinstance(each, dict) else {})
        for number, each in enumerate(intervals, 1)
    )
    # One that is still running has no end yet.
    return [row for row in rows if "end" in row.cells or "start" not in row.cells]


def _interval(interval: dict[str, Any]) -> dict[str, str]:
    tags = interval.get("tags") or []
    cells = {
        "start": interval.get("start"),
        "end": interval.get("end"),
        "title": interval.get("annotation"),
        "tags": "".join(f"{each}{_BETWEEN_TAGS}" for each in (tags if isinstance(tags, list) else [tags])),
    }
    return {field: str(value).strip() for field, value in cells.items() if value}


def _times(cells: dict[str, str], timing: Timing, zone: tzinfo) -> tuple[datetime, datetime]:
    start = timing.start(cells).at
    begins, end = instant(start, zone), timing.end(cells, start)
    if not (end and end.timed) and (length := timing.length(cells)) is not None:
        ends = begins + length
    elif end:
        ends = instant(end.at, zone)
    else:
        raise ValueError("it has no end")
    if not timedelta() <= ends - begins <= WEEK:
        raise ValueError("it ends before it starts" if ends < begins else "it lasts over a week")
    return begins, ends


def _task(cells: dict[str, str], start: datetime, end: datetime, uses: Counter[str]) -> Task:
    tags = _tags(cells)
    category = cells.get("category") or _broadest(tags, uses)
    title = cells.get("title") or cells.get("task") or cells.get("category") or _told_by(tags)
    if not title.strip():
        raise ValueError("it has neither a title nor a category")
    return Task(
        start, end, _tidy(title), _tidy(category or title), _tidy(cells.get("location", "")),
        _IMPORTANCE.get(keyword(cells.get("importance", "")), 0), _STATUS.get(keyword(cells.get("status", "")), ""),
        count(cells.get("delay", "")) or 0, plain(cells.get("device", "")), count(cells.get("interruptions", "")),
        plain(cells.get("weather", "")),
    )  # fmt: skip


def _tags(cells: dict[str, str]) -> list[str]:
    """Time trackers keep tags as a set, so their order in a file means nothing."""
    if not (written := cells.get("tags")):
        return []
    return sorted(
        {_tidy(each) for each in written.split(_BETWEEN_TAGS if _BETWEEN_TAGS in written else ",")} - {""}
    )


def _broadest(tags: Sequence[str], uses: Counter[str]) -> str:
    """A single word before a phrase, and then the tag that the file uses most."""
    return min(tags, key=lambda tag: (" " in tag, -uses[plain(tag)], len(tag)), default="")


def _told_by(tags: Sequence[str]) -> str:
    """A phrase among words describes the task, as from Taskwarrior's hook.

    An entry is known by its start and title, so this must not depend on what else was exported.
    """
    return " ".join([tag for tag in tags if " " in tag] or tags)


def _tidy(text: str) -> str:
    return " ".join(text.encode(errors="replace").decode().split())
