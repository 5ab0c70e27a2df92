"""One person's rows out of a time report that covers a team."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from daywise.errors import BadInput, Give
from daywise.formats.table import Row, headings
from daywise.schedule.wording import say_count, say_list
from daywise.schedule.words import words

PEOPLE_HEADINGS = headings(
    user="user, user name, username, member, team member, full name, employee, employee name, person, "
    "benutzer, mitarbeiter, utilisateur, usuario",
    first_name="first name",
    last_name="last name",
    email="email, e mail, user email, email address, e mail address, member email",
)


class _Person(NamedTuple):
    name: str
    address: str

    def __str__(self) -> str:
        return f"{self.name} <{self.address}>" if self.name and self.address else self.name or self.address


def own_rows(
    name: str, rows: list[Row], me: Collection[str], person: str | None
) -> tuple[list[Row], list[str]]:
    """The rows of `person`, or else of whoever has an address in `me`, and a note if that leaves any out."""
    owners = _owners(rows)
    people = [each for each in dict.fromkeys(owners) if any(each)]
    if not people or (len(people) == 1 and not person):
        return rows, []
    addresses = {each.lower() for each in me}
    chosen = _called(person, people) if person else [each for each in people if each.address in addresses]
    if not chosen or (person and len(chosen) > 1):
        listed = say_list([str(each) for each in chosen or people], most=8)
        if person:
            cause = f"{'several people' if chosen else 'nobody'} called {person}"
            raise BadInput(f"{name} has {cause}: choose from {listed}.", Give("person"))
        raise BadInput(
            f"{name} has the time of {len(people)} people: {listed}. "
            "If every row is yours, remove the column that names them.",
            Give("person"),
        )
    own = [row for row, owner in zip(rows, owners, strict=True) if owner in chosen]
    others = say_count(len(rows) - len(own), "row")
    note = f"only the time of {say_list([str(each) for each in chosen])} is taken, and not {others} of other people"
    return own, [note] if len(own) < len(rows) else []


def _owners(rows: Sequence[Row]) -> list[_Person]:
    """An address tells people apart. Rows without one go by the name, however it is capitalised."""
    written = [_written(row.cells) for row in rows]
    addresses = defaultdict[str, set[str]](set)
    for each in written:
        if each.name and each.address:
            addresses[each.name.casefold()].add(each.address)
    people, owners = dict[str, _Person](), []
    for name, address in written:
        if not address and len(known := addresses[name.casefold()]) == 1:
            (address,) = known
        owners.append(people.setdefault(address or name.casefold(), _Person(name, address)))
    return owners


def _written(cells: Mapping[str, str]) -> _Person:
    # In Harvest's report, which has first and last names, "Employee?" is a yes or a no.
    name = (
        f"{cells.get('first_name', '')} {cells.get('last_name', '')}".split() or cells.get("user", "").split()
    )
    called, address = " ".join(name), cells.get("email", "").lower()
    return _Person("", address or called.lower()) if "@" in called else _Person(called, address)


def _called(asked: str, people: Sequence[_Person]) -> list[_Person]:
    """By address or full name, or failing that by part of the name."""
    wanted = words(asked)
    exact = [
        each
        for each in people
        if each.address == asked.strip().lower() or (wanted and words(each.name) == wanted)
    ]
    return exact or [each for each in people if wanted and set(wanted) <= set(words(each.name))]
