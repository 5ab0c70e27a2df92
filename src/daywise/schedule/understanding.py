"""From what a calendar says to what it means for this person: whose event it is, and whether it can move."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from daywise.schedule.calendar import Calendar, Role
from daywise.schedule.corrections import Correction, correction_for
from daywise.schedule.event import Details, Instance, Person
from daywise.schedule.ids import occurrence_id
from daywise.schedule.occurrence import Commitment, Kind, Occurrence, Ownership, Traits
from daywise.schedule.span import HOUR
from daywise.schedule.title_model import guess
from daywise.schedule.titles import Clues, read_title
from daywise.schedule.travel import Atlas

DECLINED = "you declined"
_DAY_LONG = 23 * HOUR
_PART_OF_DAY = ("breakfast", "lunch", "dinner", "pickup")
# Google makes a secondary calendar the organiser of the events created in it.
_OWN_CALENDAR = "@group.calendar.google.com"


class Interpreter:
    def __init__(
        self,
        calendars: Iterable[Calendar],
        me: Collection[str],
        atlas: Atlas,
        corrections: Mapping[str, Correction],
    ) -> None:
        self._calendars = {each.id: (each, each.role(me), each.own_addresses(me)) for each in calendars}
        self._atlas = atlas
        self._corrections = corrections

    def understand(self, instance: Instance) -> Occurrence:
        calendar, role, me = self._calendars[instance.calendar]
        details = instance.details
        own_id = occurrence_id(instance.series, instance.key)
        told = correction_for(self._corrections, own_id, details.title)
        title, guessed = read_title(details.title), guess(details.title)
        ownership = _ownership(details, calendar, role, me, told)
        kind = told.get("kind") or _kind(instance, title, ownership)
        myself = next((person for person in details.attendees if person.address in me), None)
        commitment, why_not_firm = _commitment(instance, title, kind, role, myself, ownership, told)
        why_rigid = _why_rigid(details, title, kind, ownership)
        others = tuple(person.label for person in details.attendees if person.address not in me)
        place, online = self._atlas.locate(details.location, details.point)
        organizer = details.organizer.label if details.organizer else calendar.name
        traits = Traits(
            category=_category(details, title),
            activity=title.activity,
            subject=title.subject,
            host=organizer if ownership == "invited" else "me",
            participants=others,
            periodicity=details.periodicity,
            important=details.high_priority or title.important,
            rigid=bool(why_rigid),
            commitment=commitment,
            kind=kind,
            ownership=ownership,
            place=place,
            remote=online or details.video,
            guests=others if ownership == "own" else (),
            why=why_not_firm or why_rigid,
            fixed=1.0 if why_rigid else 0.05 if kind == "focus" else guessed.fixed,
            part_of_day=title.activity in ("meal", "pick-up") or guessed.kind in _PART_OF_DAY,
        )
        return Occurrence(
            own_id, instance.uid, calendar.name, instance.start, instance.end, details,
            _corrected(traits, told, why_not_firm) if told else traits, instance.all_day,
            calendar.read_only or details.busy_period,
        )  # fmt: skip


def _category(details: Details, title: Clues) -> str:
    if details.categories:
        return details.categories[0].lower()
    return title.category or ("work" if details.attendees else "other")


def _ownership(
    details: Details, calendar: Calendar, role: Role, me: Collection[str], told: Correction
) -> Ownership:
    if "mine" in told:
        return "own" if told["mine"] else "invited"
    organizer = details.organizer
    if organizer and organizer.address in me:
        return "own"
    if role != "mine":
        return "invited"
    if organizer is None:
        return "unknown" if calendar.hides_guests else "own"
    # Outlook's CSV names the person as the organiser of their own appointments.
    alone = "@" not in organizer.address and not details.attendees
    return "own" if alone or is_own_address(organizer.address, me) else "invited"


def is_own_address(address: str, me: Collection[str]) -> bool:
    return address in me or address.endswith(_OWN_CALENDAR)


def _kind(instance: Instance, title: Clues, ownership: Ownership) -> Kind:
    details = instance.details
    if title.category == "travel":
        return "journey"
    if ownership == "invited":
        return "event"
    # People also mark an appointment elsewhere as "out of office"; that is still an appointment.
    if title.leave or (details.show_as == "away" and instance.end - instance.start >= _DAY_LONG):
        return "leave"
    return "focus" if title.activity == "focus" and len(details.attendees) < 2 else "event"


def _commitment(
    instance: Instance,
    title: Clues,
    kind: Kind,
    role: Role,
    myself: Person | None,
    ownership: Ownership,
    told: Correction,
) -> tuple[Commitment, str]:
    details, length = instance.details, instance.end - instance.start
    reply = myself.reply if myself else ""
    invited = ownership == "invited"
    if not length:
        return "none", "it has no length"
    if "commitment" in told:
        return told["commitment"], "" if told["commitment"] == "firm" else "you said so"
    if told.get("going") is False:
        return "none", "you are not going"
    if kind != "leave" and (instance.all_day or (length >= _DAY_LONG and kind != "journey")):
        return "none", "it lasts all day"
    if told.get("going"):
        return "firm", ""
    if role == "information" or (role == "shared" and invited and not myself):
        return "none", "it is not in your own calendar"
    if reply in ("DECLINED", "DELEGATED"):
        return "none", DECLINED
    if details.show_as == "elsewhere" or title.working_location:
        return "none", "it says where you work"
    # Calendars mark every all-day event as free unless told otherwise, leave included.
    if details.show_as == "free" and not instance.all_day:
        return "none", "it is marked as free"
    if title.birthday and details.periodicity == "yearly":
        return "none", "it is a birthday"
    if kind == "focus":
        return "soft", "it is a focus block"
    if title.hold or details.tentative or reply == "TENTATIVE":
        return "soft", "it is tentative"
    if invited and reply == "NEEDS-ACTION":
        return "soft", "you have not answered"
    if details.show_as == "tentative" and reply != "ACCEPTED":
        return "soft", "it is tentative"
    if invited and myself and myself.optional:
        return "soft", "you are optional"
    return "firm", ""


def _why_rigid(details: Details, title: Clues, kind: Kind, ownership: Ownership) -> str:
    if details.busy_period:
        return "it is a busy period from another calendar"
    if ownership == "invited":
        return f"{details.organizer.label if details.organizer else 'someone else'} organises it"
    if kind == "leave":
        return "it is leave"
    return f"it looks like {title.fixed_time}" if title.fixed_time and kind != "focus" else ""


def _corrected(traits: Traits, told: Correction, why_not_firm: str) -> Traits:
    stated: dict[str, Any] = {name: value for name, value in told.items() if name in Traits._fields}
    stated["commitment"] = traits.commitment
    if "participants" in told:
        stated["participants"] = tuple(told["participants"])
    if "rigid" in told:
        stated["fixed"] = float(told["rigid"])
        stated["why"] = why_not_firm or ("you said that it cannot move" if told["rigid"] else "")
    return traits._replace(**stated)
