"""The JSON that other programs rely on. Keys may be added, and are never renamed."""

from datetime import date, datetime, tzinfo
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NotRequired

from typing_extensions import TypedDict

from daywise.schedule.call import Call
from daywise.schedule.change import Change
from daywise.schedule.journeys import Journey
from daywise.schedule.occurrence import Occurrence
from daywise.schedule.span import Span, local_day, minutes
from daywise.schedule.travel import Travel

if TYPE_CHECKING:
    from daywise.assistant.calendar.places import Overview
    from daywise.companions.offering import Companion
    from daywise.conflicts.conflict import Conflict, Fix
    from daywise.conflicts.week_plan import Plan
    from daywise.planner.drafting import Planned


class SpanJson(TypedDict):
    start: str
    end: str


class OccurrenceJson(SpanJson):
    id: str
    uid: str
    calendar: str
    title: str
    all_day: bool
    location: str
    category: str
    activity: str
    subject: str
    host: str
    participants: list[str]
    periodicity: str
    rigid: bool
    important: bool
    commitment: str
    kind: str
    ownership: str
    place: str | None
    remote: bool
    on_the_move: bool
    guests: list[str]
    why: str
    repeats: bool
    read_only: bool
    version: str


class ChangeJson(TypedDict):
    id: str
    start: NotRequired[str]
    end: NotRequired[str]
    dropped: NotRequired[bool]
    rest: NotRequired[SpanJson]


class FixJson(TypedDict):
    id: str
    strategy: list[str]
    probability: float
    summary: str
    reason: str
    changes: list[ChangeJson]
    cautions: list[str]
    evidence: list[int]
    guests: list[str]
    told: list[str]


ConflictJson = TypedDict(
    "ConflictJson",
    {
        "id": str, "class": str, "first": OccurrenceJson, "second": OccurrenceJson, "hard": bool,
        "travel_minutes": int | None, "travel_source": str, "short_minutes": int, "explanation": str,
        "why_soft": str, "between": list[OccurrenceJson], "message": str, "advice": str, "kept": str,
        "keep_both_probability": float, "fixes": list[FixJson], "version": str, "usually_kept": bool,
    },
)  # fmt: skip


class JourneyJson(TypedDict):
    origin: str
    destination: str
    to: str
    arrive_by: str
    leave_by: str | None
    minutes: int | None
    source: str
    free_minutes: int | None


class PlannedChangeJson(ChangeJson):
    summary: str
    occurrence: OccurrenceJson


class LeftOpenJson(TypedDict):
    id: str
    first: OccurrenceJson
    second: OccurrenceJson
    cause: str
    reason: str


class PlanJson(TypedDict):
    id: str
    changes: list[PlannedChangeJson]
    fixed: list[str]
    left: list[str]
    optimal: bool
    left_open: list[LeftOpenJson]
    questions: list[OccurrenceJson]
    cut_short: bool


CompanionJson = TypedDict(
    "CompanionJson",
    {
        "id": str, "for": OccurrenceJson, "side": str, "title": str, "start": str | None, "end": str | None,
        "probability": float, "reason": str, "habit": str, "category": str, "location": str, "action": str,
        "version": str,
    },
)  # fmt: skip


class CallJson(TypedDict):
    time: str
    caller: str | None
    outcome: str
    duration: int
    name: str


class TaskJson(SpanJson):
    id: str
    title: str
    category: str
    minutes: int
    context: str
    confidence: float
    priority: str
    reason: str
    todo: str


class PlacesJson(TypedDict):
    places: list[dict[str, Any]]
    stated: list[dict[str, Any]]
    unknown: list[JourneyJson]


@lru_cache(maxsize=4096)
def time_json(moment: datetime, zone: tzinfo) -> str:
    return moment.astimezone(zone).isoformat()


def plain_json(value: Any, zone: tzinfo) -> Any:
    """A named tuple whose fields are already its JSON keys."""
    if isinstance(value, datetime):
        return time_json(value, zone)
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Occurrence):
        return occurrence_json(value, zone)
    if hasattr(value, "_asdict"):
        return {name: plain_json(each, zone) for name, each in value._asdict().items()}
    return [plain_json(each, zone) for each in value] if isinstance(value, list | tuple) else value


def span_json(span: Span, zone: tzinfo) -> SpanJson:
    return {"start": time_json(span.start, zone), "end": time_json(span.end, zone)}


def occurrence_json(event: Occurrence, zone: tzinfo) -> OccurrenceJson:
    traits = event.traits
    start, end = (
        local_day(each, zone).isoformat() if event.all_day else time_json(each, zone) for each in event.span
    )
    return {
        "id": event.id, "uid": event.uid, "calendar": event.calendar, "title": event.details.title,
        "start": start, "end": end, "all_day": event.all_day, "location": event.details.location,
        "category": traits.category, "activity": traits.activity, "subject": traits.subject,
        "host": traits.host, "participants": list(traits.participants), "periodicity": traits.periodicity,
        "rigid": traits.rigid, "important": traits.important, "commitment": traits.commitment,
        "kind": traits.kind, "ownership": traits.ownership, "place": traits.place.name if traits.place else None,
        "remote": traits.remote, "on_the_move": traits.on_the_move, "guests": list(traits.guests),
        "why": traits.why, "repeats": event.repeats, "read_only": event.read_only, "version": event.version,
    }  # fmt: skip


def change_json(change: Change, zone: tzinfo) -> ChangeJson:
    if change.to is None:
        return {"id": change.occurrence.id, "dropped": True}
    start, end = (time_json(each, zone) for each in change.to)
    moved: ChangeJson = {"id": change.occurrence.id, "start": start, "end": end}
    if change.rest:
        moved["rest"] = span_json(change.rest, zone)
    return moved


def fix_json(fix: "Fix", zone: tzinfo) -> FixJson:
    return {
        "id": fix.id, "strategy": list(fix.strategy.actions), "probability": fix.probability,
        "summary": fix.summary, "reason": fix.reason, "changes": [change_json(each, zone) for each in fix.changes],
        "cautions": list(fix.cautions), "guests": fix.guests, "evidence": list(fix.evidence),
        "told": list(fix.told),
    }  # fmt: skip


def conflict_json(conflict: "Conflict", zone: tzinfo) -> ConflictJson:
    from daywise.conflicts.conflict import class_of, version_of
    from daywise.conflicts.explain import explain_clash

    clash = conflict.clash
    return {
        "id": conflict.id, "class": class_of(clash), "first": occurrence_json(clash.first, zone),
        "second": occurrence_json(clash.second, zone), "hard": clash.hard,
        "travel_minutes": _minutes_if_known(clash.travel), "travel_source": clash.travel.source,
        "short_minutes": minutes(clash.short), "explanation": explain_clash(clash), "why_soft": clash.why_soft,
        "between": [occurrence_json(each, zone) for each in clash.between], "message": conflict.message,
        "advice": conflict.advice, "kept": conflict.kept, "keep_both_probability": conflict.keep_both,
        "fixes": [fix_json(each, zone) for each in conflict.fixes], "version": version_of(clash),
        "usually_kept": conflict.usually_kept,
    }  # fmt: skip


def companion_json(offer: "Companion", zone: tzinfo) -> CompanionJson:
    start, end = [time_json(each, zone) for each in offer.span] if offer.span else (None, None)
    return {
        "id": offer.id, "for": occurrence_json(offer.event, zone), "side": offer.side, "title": offer.title,
        "start": start, "end": end, "probability": offer.probability, "reason": offer.reason, "habit": offer.habit,
        "category": offer.category, "location": offer.location, "action": offer.action, "version": offer.version,
    }  # fmt: skip


def call_json(call: Call, zone: tzinfo) -> CallJson:
    time = call.time.astimezone(zone).isoformat()
    return {
        "time": time,
        "caller": call.caller or None,
        "outcome": call.outcome,
        "duration": call.seconds,
        "name": call.name,
    }


def task_json(task: "Planned", zone: tzinfo) -> TaskJson:
    return {
        "id": task.id, "title": task.title, "category": task.category, **span_json(task.span, zone),
        "minutes": minutes(task.span.length), "context": task.context, "confidence": task.confidence,
        "priority": task.priority, "reason": task.reason, "todo": task.todo,
    }  # fmt: skip


def journey_json(journey: Journey, zone: tzinfo) -> JourneyJson:
    return {
        "origin": journey.origin.name, "destination": journey.destination.name, "to": journey.to.id,
        "arrive_by": time_json(journey.to.start, zone),
        "leave_by": time_json(journey.leave_by, zone) if journey.leave_by else None,
        "minutes": _minutes_if_known(journey.travel), "source": journey.travel.source,
        "free_minutes": None if journey.free is None else minutes(journey.free),
    }  # fmt: skip


def places_json(overview: "Overview", zone: tzinfo) -> PlacesJson:
    places, stated = plain_json(overview[:2], zone)
    return {
        "places": places,
        "stated": stated,
        "unknown": [journey_json(each, zone) for each in overview.unknown],
    }


def plan_json(plan: "Plan", zone: tzinfo) -> PlanJson:
    from daywise.conflicts.explain import summarise

    changes: list[PlannedChangeJson] = [
        {
            **change_json(each, zone),
            "summary": summarise([each], zone),
            "occurrence": occurrence_json(each.occurrence, zone),
        }
        for each in plan.changes
    ]
    fixed, left = ([each.id for each in group] for group in (plan.fixed, plan.left))
    left_open: list[LeftOpenJson] = [
        {
            "id": conflict.id, "first": occurrence_json(conflict.clash.first, zone),
            "second": occurrence_json(conflict.clash.second, zone), "cause": why.cause, "reason": why.reason,
        }
        for conflict, why in plan.left_open
    ]  # fmt: skip
    return {
        "id": plan.id, "changes": changes, "fixed": fixed, "left": left, "optimal": plan.optimal,
        "left_open": left_open, "questions": [occurrence_json(each, zone) for each in plan.questions],
        "cut_short": plan.cut_short,
    }  # fmt: skip


def _minutes_if_known(travel: Travel) -> int | None:
    return None if travel.source == "unknown" else minutes(travel.time)
