"""What the person did."""

import json
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

import peewee

from daywise.schedule.ids import digest
from daywise.schedule.span import WEEK, Span, from_seconds, to_seconds
from daywise.schedule.task import Task
from daywise.schedule.words import plain
from daywise.store.rows import Rows

_DETAILS = (
    "title",
    "category",
    "location",
    "importance",
    "status",
    "delay",
    "device",
    "interruptions",
    "weather",
)


class DiaryRows:
    def __init__(self, database: peewee.Database, user: int) -> None:
        self._rows = Rows(database, user, "diary", "starts mark", "ends details")

    def put(self, tasks: Iterable[Task]) -> dict[str, Any]:
        """An entry is known by its start and title, so importing it again updates it. Gives what `swap` does."""
        return self.swap(
            {
                f"{to_seconds(each.start)} {digest(plain(each.title))}": [
                    to_seconds(each.end),
                    json.dumps([getattr(each, name) for name in _DETAILS]),
                ]
                for each in tasks
            }
        )

    def swap(self, entries: Mapping[str, Any]) -> dict[str, Any]:
        return self._rows.swap(entries)

    @staticmethod
    def start_of(key: str) -> datetime:
        return from_seconds(int(key.partition(" ")[0]))

    @staticmethod
    def details_of(entry: Any) -> dict[str, Any]:
        return dict(zip(_DETAILS, json.loads(entry[1]), strict=True))

    def during(self, span: Span) -> list[Task]:
        c, (start, end) = self._rows.c, map(to_seconds, span)
        soonest = to_seconds(span.start - WEEK)
        rows = self._rows.select(
            c.starts >= soonest, c.starts < end, c.ends >= start, order=[c.starts, c.mark]
        )
        details = json.loads(f"[{','.join(row[3] for row in rows)}]")
        return [
            Task(from_seconds(row[0]), from_seconds(row[2]), *each)
            for row, each in zip(rows, details, strict=True)
        ]

    def latest(self) -> int:
        return self._rows.highest(self._rows.c.starts)

    def count(self) -> int:
        return self._rows.count()

    def delete(self, span: Span) -> None:
        self._rows.delete(
            self._rows.c.starts >= to_seconds(span.start), self._rows.c.starts < to_seconds(span.end)
        )
