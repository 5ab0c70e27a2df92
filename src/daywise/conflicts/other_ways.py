"""What stands beside a conflict's fixes: asking someone else for another time, or word that there is none."""

from daywise.conflicts.conflict import Conflict, Rebooking
from daywise.conflicts.explain import ask_organiser, say_no_room, say_rebooking
from daywise.conflicts.fixes import Fixer
from daywise.schedule.language.title_model import TitleKind, guess
from daywise.schedule.occurrence import Occurrence

_SET_FOR_MANY: tuple[TitleKind, ...] = ("club", "performance", "social")


def with_other_ways(conflict: Conflict, fixer: Fixer) -> Conflict:
    events = [each for each in conflict.changeable if not fixer.is_crowded(each)]
    if invitations := [each for each in events if each.traits.ownership == "invited"]:
        meeting = min(reversed(invitations), key=lambda each: each.traits.important)
        message = ask_organiser(meeting, fixer.free_slots(meeting), fixer.zone)
        conflict = conflict._replace(message=message, message_to=meeting.traits.host)
    ahead = [each for each in events if each.start > fixer.now]
    placed = {change.occurrence.id for fix in conflict.fixes for change in fix.changes if change.to}
    stuck = (each for each in ahead if each.id not in placed and _has_no_room(each, fixer))
    return conflict._replace(
        rebook=tuple(_rebooking(each, fixer) for each in ahead if _is_a_booking(each)),
        no_room=next((say_no_room(each, fixer.bounds(each), fixer.zone) for each in stuck), ""),
    )


def _is_a_booking(event: Occurrence) -> bool:
    traits = event.traits
    own = traits.ownership != "invited" and not event.details.busy_period
    # Only the person's own word makes it certain.
    if not (own and traits.rigid and traits.fixed < 1) or traits.part_of_day:
        return False
    return guess(event.title).chance(*_SET_FOR_MANY) < 0.5


def _rebooking(event: Occurrence, fixer: Fixer) -> Rebooking:
    times = fixer.times_to_ask_for(event)
    return Rebooking(event, times, say_rebooking(event, times, fixer.zone))


def _has_no_room(event: Occurrence, fixer: Fixer) -> bool:
    traits = event.traits
    return (
        traits.part_of_day and not traits.rigid and not any(fixer.slots_on(event, fixer.hours.day_of(event)))
    )
