"""Changes that reach other people need their own confirmation, since a sent notice cannot be undone."""

from collections.abc import Iterable

from daywise.errors import NeedsConfirmation
from daywise.schedule.occurrence import Occurrence
from daywise.schedule.wording import say_list


def confirm_telling(names: Iterable[str], notify: bool, caveat: str = "") -> None:
    """Refuse a change that these people would be told of, unless `notify` confirms it."""
    told = list(dict.fromkeys(names))
    if told and not notify:
        raise NeedsConfirmation(
            f"{say_list(told, most=8)} will be told once this reaches your calendar's server{caveat}."
        )


def require_consent(changed: Iterable[Occurrence], notify: bool) -> None:
    guests = (name for each in changed if not each.read_only for name in each.traits.guests)
    confirm_telling(guests, notify, ", and their calendars were not checked")
