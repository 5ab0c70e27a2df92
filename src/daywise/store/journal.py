"""The journal: everything that there is to learn from, in order."""

import json
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import peewee

from daywise.schedule.codec import encode
from daywise.schedule.learning import Entry, Stimulus
from daywise.schedule.span import from_seconds, to_seconds
from daywise.store.rows import Rows


class NewEntry(NamedTuple):
    skill: str
    stimulus: Stimulus
    body: object
    """A named tuple, which is stored by its fields' names and without its defaults."""
    about: str = ""
    """An id, so that one decision is not found twice."""
    calendars: Sequence[str] = ()
    made: datetime | None = None


class Journal:
    def __init__(self, database: peewee.Database, user: int) -> None:
        self._rows = Rows(
            database, user, "journal", "position", "skill stimulus made body change_set about calendars"
        )
        self._c = self._rows.c

    def append(self, drafts: Sequence[NewEntry], change_set: int, now: datetime) -> None:
        self._rows.put(
            (
                position, each.skill, each.stimulus, to_seconds(each.made or now), _text(each.body),
                change_set, each.about, " ".join(each.calendars),
            )
            for position, each in enumerate(drafts, self._rows.highest(self._c.position) + 1)
        )  # fmt: skip

    def after(self, skill: str, position: int = 0, limit: int | None = None) -> list[Entry]:
        return self._entries(
            self._c.skill == skill, self._c.position > position, order=self._c.position, limit=limit
        )

    def decisions(self, skill: str, limit: int) -> list[Entry]:
        """The latest, in order."""
        c = self._c
        return self._entries(c.skill == skill, c.stimulus != "added", order=c.position.desc(), limit=limit)[
            ::-1
        ]

    def latest(self, skill: str, limit: int, before: int | None = None, arrivals: bool = True) -> list[Entry]:
        where = [self._c.position < before] if before else []
        where += [] if arrivals else [self._c.stimulus != "added"]
        return self._entries(self._c.skill == skill, *where, order=self._c.position.desc(), limit=limit)

    def _entries(self, *where: Any, order: Any, limit: int | None) -> list[Entry]:
        rows = self._rows.select(self._c.body.is_null(False), *where, order=[order], limit=limit)
        return [
            Entry(at, skill, stimulus, from_seconds(made), json.loads(body))
            for at, skill, stimulus, made, body, *_ in rows
        ]

    def known(self, ids: Iterable[str]) -> set[str]:
        """Forgotten ones too, so that they do not come back."""
        return {row[-2] for row in self._rows.find(about=ids)}

    def change_sets_about(self, calendar: str) -> set[int]:
        c = self._c
        return {
            number for (number,) in self._rows.select(c.calendars.contains(calendar), columns=[c.change_set])
        }

    def retract(self, change_set: int) -> dict[str, int]:
        """Nothing is learned from its entries any more, but they are kept for a redo."""
        c = self._c
        rows = self._rows.select(c.change_set == change_set, c.body.is_null(False))
        erased = self._erase(c.change_set == change_set, about="")
        for position, _, _, made, body, _, about, _ in rows:
            self._rows.update(c.position == position, retracted=json.dumps([json.loads(body), about, made]))
        return erased

    def retracted(self, change_set: int) -> list[NewEntry]:
        c = self._c
        rows = self._rows.select(
            c.change_set == change_set, c.retracted.is_null(False),
            columns=[c.skill, c.stimulus, c.calendars, c.retracted], order=[c.position],
        )  # fmt: skip
        return [
            NewEntry(skill, stimulus, body, about, calendars.split(), from_seconds(made))
            for skill, stimulus, calendars, kept in rows
            for body, about, made in [json.loads(kept)]
        ]

    def drop_retracted(self, change_sets: Iterable[int]) -> None:
        for number in change_sets:
            self._rows.update(self._c.change_set == number, retracted=None)

    def forget(self, position: int) -> dict[str, int]:
        return self._erase(self._c.position == position)

    def forget_all(self) -> dict[str, int]:
        return self._erase(self._c.position > 0)

    def forget_calendar(self, calendar: str) -> dict[str, int]:
        return self._erase(self._c.calendars.contains(calendar), about="")

    def forget_where(self, skill: str, unwanted: Callable[[Any], bool]) -> None:
        """`unwanted` is given each body, retracted ones too."""
        c = self._c
        for position, body, kept in self._rows.select(
            c.skill == skill, columns=[c.position, c.body, c.retracted]
        ):
            if (body or kept) and unwanted(json.loads(body) if body else json.loads(kept)[0]):
                self._erase(c.position == position)

    def _erase(self, which: Any, **also: str) -> dict[str, int]:
        """For each skill, the first position erased. The rows stay, so that no position is used twice."""
        c = self._c
        erased = self._rows.select(
            which, c.body.is_null(False), columns=[c.skill, c.position], order=[c.position.desc()]
        )
        self._rows.update(which, body=None, retracted=None, made=0, **also)
        return dict(erased)


def _text(body: object) -> str:
    return json.dumps(encode(body, terse=True), separators=(",", ":"))
