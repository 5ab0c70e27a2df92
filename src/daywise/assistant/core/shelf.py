"""The person's calendars, and who they are in them."""

from functools import cached_property
from typing import TYPE_CHECKING

from daywise.assistant.core.context import Context
from daywise.assistant.core.index import Index
from daywise.errors import NotFound, See
from daywise.schedule.calendar import Calendar, calendar_id, guess_addresses

if TYPE_CHECKING:
    pass


from typing import Self

from daywise.assistant.core.present import Present


class Shelf:
    def __init__(self, present: Present) -> None:
        self.present = present
        self.store, self.stated, self.clock = present.store, present.stated, present.clock

    @classmethod
    def of(cls, context: Context) -> Self:
        return cls(Present(context))

    @cached_property
    def calendars(self) -> list[Calendar]:
        told = self.stated["calendar"]
        return [
            each._replace(**told.get(each.id, {}) | ({"read_only": True} if each.read_only else {}))
            for each in self.store.calendars.all()
        ]

    def forget_calendars(self) -> None:
        """They have changed, and are read again when they are next needed."""
        for derived in ("calendars", "me"):
            vars(self).pop(derived, None)

    def calendar(self, name: str) -> Calendar:
        for each in self.calendars:
            if each.id in (name, calendar_id(name)):
                return each
        raise NotFound(f"There is no calendar {name!r}.", See("calendars"))

    @cached_property
    def me(self) -> tuple[str, ...]:
        stated = tuple(filter(None, (each.strip().lower() for each in self.present.setting("me").split(","))))
        return stated or guess_addresses(self.calendars)

    @cached_property
    def index(self) -> Index:
        return Index(self.present.context, self.clock.zone, self.clock.today)
