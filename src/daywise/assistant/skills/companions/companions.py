"""Use cases of the companions skill."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from daywise.assistant.calendar.diary import past_tasks
from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core import loop
from daywise.assistant.core.context import Context
from daywise.assistant.core.days import Day, When
from daywise.assistant.core.last_seen import recall, remember
from daywise.assistant.core.transaction import changing
from daywise.assistant.skills.companions.links import find_event, gap_between
from daywise.assistant.skills.companions.model import companion_model
from daywise.companions.habit import Example, Timing
from daywise.companions.habits import Feedback, Habits
from daywise.companions.offering import Companion, Offerer
from daywise.errors import Check, NotFound, See, Stale
from daywise.schedule.calendar import calendar_id
from daywise.schedule.ids import digest
from daywise.schedule.occurrence import Occurrence
from daywise.schedule.span import DAY, WEEK, Span, from_seconds, to_seconds
from daywise.store.journal import NewEntry

State = Literal["on", "off", "pinned"]


class HabitInfo(NamedTuple):
    id: str
    sentence: str
    state: State
    offered: bool
    probability: float
    kept: int
    events: int
    examples: list[Example]


class Next(NamedTuple):
    after: str
    category: str
    probability: float


class Companions:
    def __init__(self, context: Context) -> None:
        self._context = context

    def suggest(
        self, first: Day | None = None, last: Day | None = None, *, wait: bool = True
    ) -> list[Companion]:
        """What upcoming events lack. Two weeks by default. Unless `wait`, it does no long learning first."""
        timetable = Timetable.of(self._context)
        span = timetable.clock.days(*timetable.clock.fortnight(first, last))
        return _offers(timetable, _habits(timetable, wait, hurry=not wait), span)

    def around(self, event: Occurrence) -> list[Companion]:
        """What one event lacks, and what should follow it now that it has moved."""
        timetable = Timetable.of(self._context)
        return _offers(timetable, _habits(timetable, wait=False), event.span, event.id)

    def accept(
        self,
        companion: str,
        *,
        start: When | None = None,
        minutes: int | None = None,
        title: str | None = None,
        notify: bool = False,
        version: str = "",
    ) -> str:
        """Carry out a suggestion as it was shown, or with one's own start, length or title. Says what was done.

        Given the `version` that the person saw, it refuses a suggestion that has changed since.
        """
        from daywise.assistant.skills.companions import blocks

        with changing(self._context) as change:
            shown, event = _as_shown(Timetable(change.shelf), companion, version)
            if shown["action"] == "add":
                blocks.add(change, shown, event, start, minutes, title)
            else:
                blocks.follow(change, shown, event, notify)
            return change.summary

    def dismiss(self, companion: str) -> str:
        with changing(self._context) as change:
            shown, event = _as_shown(Timetable(change.shelf), companion)
            change.summary = f"Dismiss {shown['title']}"
            if shown["action"] == "add":
                change.state("dismissed", shown["id"], to_seconds(event.end))
                feedback = Feedback(shown["habit"], shown["title"])
                change.entries.append(
                    NewEntry("companions", "overruled", feedback, calendars=[calendar_id(event.calendar)])
                )
            else:
                change.state("companion", event.id, None)
            return change.summary

    def habits(self, *, wait: bool = True) -> list[HabitInfo]:
        timetable = Timetable.of(self._context)
        learned, stated = _habits(timetable, wait), timetable.stated["habit"]
        return [
            HabitInfo(
                habit.id, habit.sentence, "on" if habit.id not in stated else "pinned" if stated[habit.id] else "off",
                learned.is_offered(each), each.probability, habit.kept, habit.events, list(habit.examples),
            )
            for each in learned.all()
            for habit in [each.habit]
        ]  # fmt: skip

    def set_habit(self, habit: str, state: State) -> None:
        """A pinned habit stays as it is now, and is always offered."""
        learned = _habits(Timetable.of(self._context), wait=False).all()
        found = next((each.habit for each in learned if each.habit.id == habit), None)
        if found is None:
            raise NotFound("There is no habit with that id.", Check("habits", habit))
        with changing(self._context) as change:
            change.summary = f"{'Pin' if state == 'pinned' else f'Switch {state}'} the habit {habit}"
            change.state("habit", habit, {"on": None, "off": False, "pinned": found}[state])

    def next(self) -> Next | None:
        """What usually follows the latest thing that the person did."""
        from daywise.companions.routine import Routine

        timetable = Timetable.of(self._context)
        if not (
            tasks := [
                each
                for each in past_tasks(timetable, timetable.clock.now, 180 * DAY)
                if each.status != "skipped"
            ]
        ):
            return None
        routine = Routine(tasks, timetable.clock.zone)
        routine.fit(len(tasks) - 1)
        found = routine.predict(len(tasks) - 1)
        return Next(tasks[-1].title, *found) if found else None


def _habits(timetable: Timetable, wait: bool, hurry: bool = False) -> Habits:
    return loop.fitted(timetable.present, companion_model(timetable), wait, hurry)


def _offers(timetable: Timetable, habits: Habits, span: Span, only: str = "") -> list[Companion]:
    accepted = timetable.stated["companion"]
    if not (habits.all() or accepted):
        return []
    timeline, hours = timetable.surroundings(span.widened(WEEK))
    offerer = Offerer(timeline, hours, timetable.clock.zone, timetable.clock.now)
    alive = {each.id for each in timetable.store.series.get_many(accepted) if each.text}
    settled = {
        *timetable.stated["dismissed"],
        *(link["id"] for block, link in accepted.items() if block in alive),
    }
    blocks = [
        each
        for each in timeline.busy(*span.widened(WEEK))
        if each.id in accepted and each.end > timetable.clock.now
    ]
    found = [
        each
        for each in _following(timetable, offerer, blocks)
        if only in ("", accepted[each.event.id]["event"])
    ]
    found += offerer.offers(habits, [each for each in timeline.busy(*span) if only in ("", each.id)], settled)
    remember(timetable.present.context, "companion", {each.id: _to_remember(each) for each in found})
    return found


def _following(timetable: Timetable, offerer: Offerer, blocks: Sequence[Occurrence]) -> Iterator[Companion]:
    """For accepted companions whose event has moved or gone. Their `event` is the block itself."""
    for block in sorted(blocks, key=lambda each: timetable.stated["companion"][each.id]["gap"]):
        link = timetable.stated["companion"][block.id]
        event, side = (
            find_event(timetable, link["event"], Span(*map(from_seconds, link["span"]))),
            link["side"],
        )
        if event and list(map(to_seconds, event.span)) == link["span"]:
            continue
        offer = Companion(
            digest(block.id, event.version if event else ""),
            block,
            side,
            block.title,
            None,
            1.0,
            f"{link['title']} is no longer on",
            link["habit"],
            action="remove",
        )
        if event is None:
            yield offer
        elif abs(gap_between(block.span, event.span, side) - link["gap"]) > 5:
            span, why = offerer.place(block, event, side, Timing(link["gap"]))
            yield offer._replace(span=span, reason=f"{event.title} has moved{why}", action="move")


def offer_version(offer: Companion) -> str:
    """Changes with its event, and with what accepting it would write."""
    times = (str(to_seconds(each)) for each in offer.span or ())
    return digest(offer.event.version, offer.action, offer.title, offer.location, offer.category, *times)


def _to_remember(offer: Companion) -> dict[str, Any]:
    span = offer.span and list(map(to_seconds, offer.span))
    return offer._asdict() | {
        "event": offer.event.id,
        "version": offer.event.version,
        "offer version": offer_version(offer),
        "span": span,
        "at": to_seconds(offer.event.start),
    }


def _as_shown(timetable: Timetable, name: str, version: str = "") -> tuple[dict[str, Any], Occurrence]:
    shown = recall(timetable.present.context, "companion", name)
    if shown is None:
        raise NotFound("There is no suggestion with that id.", Check("suggestions", name))
    event = find_event(timetable, shown["event"], Span(from_seconds(shown["at"]), from_seconds(shown["at"])))
    if event is None or event.version != shown["version"] or version not in ("", shown.get("offer version")):
        raise Stale("The calendar has changed since that was suggested.", See("suggestions"))
    return shown, event
