"""When a model is due to be fitted again. Every skill's is, by this one policy."""

from collections.abc import Callable
from typing import Any, NamedTuple

from daywise.assistant.core.shelf import Shelf
from daywise.schedule.ids import digest

_DAYS, _CHANGES, _GROWTH = 7, 25, 0.02
_PATIENCE_IN_A_HURRY = 10


class Extent(NamedTuple):
    """How much a model was fitted to, to tell cheaply whether it is out of date."""

    size: int
    changes: int
    day: int
    basis: str
    """Whatever must be exactly the same."""

    @classmethod
    def of(cls, shelf: Shelf, *also: str) -> "Extent":
        """Of the calendars and the diary."""
        store, roles = shelf.store, (f"{each.id} {each.role(shelf.me)}" for each in shelf.calendars)
        basis = digest(str(shelf.clock.zone), *roles, *also)
        size = store.series.count() + store.diary.count()
        return cls(size, store.changes.count(), shelf.clock.today.toordinal(), basis)


class Refits(NamedTuple):
    extent: Callable[[], Extent] | None = None
    """None for a model that is fitted to its journal alone."""
    patience: float = 1
    """At 1 it is due after a week, 25 changes or 2% of growth."""
    in_passing: float = 0
    """The largest size that is fitted during a quick look. The rest is left to background learning."""
    while_waiting: float = float("inf")
    """Above this size, someone who waits for an answer gets a new fit only when it is long overdue."""

    def is_due(self, fitted: Any, asked_for: bool, hurry: bool = False) -> bool:
        """`fitted` is the stored extent of the last fit. `asked_for` is the learner's own word, as after a surprise."""
        if asked_for or self.extent is None:
            return asked_for
        now = self.extent()
        if not isinstance(fitted, list):
            return now.size > 0
        then, patience = Extent(*fitted), self.patience * (_PATIENCE_IN_A_HURRY if hurry else 1)
        return (
            now.basis != then.basis
            or abs(now.size - then.size) > patience * _GROWTH * then.size
            or now.changes - then.changes >= patience * _CHANGES
            or abs(now.day - then.day) >= patience * _DAYS
        )
