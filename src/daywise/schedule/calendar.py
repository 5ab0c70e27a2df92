"""Calendars, and whose they are."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from daywise.schedule.event import Point
from daywise.schedule.ids import digest
from daywise.schedule.words import words

Role = Literal["mine", "shared", "information"]

_INFORMATION = {"holidays", "feiertage", "feries", "festivos", "birthdays", "geburtstage"}


class Calendar(NamedTuple):
    id: str
    name: str
    position: int = 0
    owner: str = ""
    """The address that the file says it belongs to."""
    regular: str = ""
    """The one person who is in most of its meetings."""
    hides_guests: bool = False
    """True of Outlook's published calendars, which drop organisers and guests."""
    stated_role: Role | None = None
    read_only: bool = False
    points: tuple[tuple[str, Point], ...] = ()
    """Coordinates that any of its events gives for a site."""
    usual_role: Role = "mine"
    """What its source suggests: a public subscription is for information."""
    connection: str = ""
    """The name of the connection that keeps it in step, if any."""

    @property
    def is_written_back(self) -> bool:
        return bool(self.connection) and not self.read_only

    def role(self, me: Collection[str]) -> Role:
        if self.stated_role:
            return self.stated_role
        if _INFORMATION.intersection(words(self.name)):
            return "information"
        if self.owner and self.owner in me:
            return "mine"
        return "shared" if self.owner and self.usual_role == "mine" else self.usual_role

    def own_addresses(self, me: Collection[str]) -> frozenset[str]:
        """Who the person is in this calendar."""
        if self.role(me) != "mine":
            return frozenset(me)
        # Outlook's CSV has names and no addresses, so no setting could match them.
        by_name = self.regular if "@" not in self.regular else ""
        return frozenset({*me, self.owner, by_name} - {""})


def calendar_id(name: str) -> str:
    return digest(name.casefold())


def guess_addresses(calendars: Sequence[Calendar]) -> tuple[str, ...]:
    """The person's address: that of the first calendar to tell one, unless it is said to be another's."""
    candidates = [each for each in calendars if (each.stated_role or each.usual_role) == "mine"]
    claimed = [each.owner for each in candidates if each.stated_role == "mine" and each.owner]
    found = [each.owner or each.regular for each in candidates]
    return tuple(claimed or [address for address in found if "@" in address][:1])
