"""JSON for whole views, put together from `shapes`."""

from collections.abc import Sequence
from typing import Any

from typing_extensions import TypedDict

from daywise.assistant.shapes import (
    CompanionJson,
    ConflictJson,
    JourneyJson,
    OccurrenceJson,
    companion_json,
    conflict_json,
    journey_json,
    occurrence_json,
    plain_json,
    time_json,
)
from daywise.assistant.skills.conflicts.conflicts import Report
from daywise.assistant.views import Brief, Inbox
from daywise.companions.offering import Companion
from daywise.schedule.occurrence import Occurrence


class ClusterJson(TypedDict):
    kind: str
    hard: bool
    conflicts: list[str]
    repeats: list[str]


class ReportJson(TypedDict):
    conflicts: list[ConflictJson]
    clusters: list[ClusterJson]
    unknown_journeys: list[JourneyJson]
    cut_short: bool
    warnings: list[str]
    unread: list[str]


class ItemJson(TypedDict):
    kind: str
    number: int
    text: str
    pressing: bool


class InboxJson(ReportJson):
    disputes: list[dict[str, Any]]
    companions: list[CompanionJson]
    waiting: int
    items: list[ItemJson]


class BriefJson(TypedDict):
    now: str
    occurrences: list[OccurrenceJson]
    journeys: list[JourneyJson]
    next_journey: JourneyJson | None
    inbox: InboxJson
    calendars: list[dict[str, Any]]
    connections: list[dict[str, Any]]


class SavedJson(OccurrenceJson):
    conflicts: list[ConflictJson]
    companions: list[CompanionJson]


def saved_json(event: Occurrence, report: Report, companions: Sequence[Companion]) -> SavedJson:
    return {
        **occurrence_json(event, report.zone),
        "conflicts": [conflict_json(each, report.zone) for each in report.conflicts],
        "companions": [companion_json(each, report.zone) for each in companions],
    }


def report_json(report: Report) -> ReportJson:
    clusters: list[ClusterJson] = [
        {
            "kind": each.kind,
            "hard": each.hard,
            "conflicts": [conflict.id for conflict in each.conflicts],
            "repeats": [conflict.id for conflict in each.repeats],
        }
        for each in report.clusters
    ]
    return {
        "conflicts": [conflict_json(each, report.zone) for each in report.conflicts],
        "clusters": clusters,
        "unknown_journeys": [journey_json(each, report.zone) for each in report.unknown_journeys],
        "cut_short": report.cut_short,
        "warnings": report.warnings,
        "unread": report.unread,
    }


def inbox_json(inbox: Inbox) -> InboxJson:
    zone = inbox.report.zone
    return {
        **report_json(inbox.report),
        "disputes": plain_json(inbox.disputes, zone),
        "companions": [companion_json(each, zone) for each in inbox.companions],
        "waiting": inbox.waiting,
        "items": plain_json(inbox.items, zone),
    }


def brief_json(brief: Brief) -> BriefJson:
    zone = brief.agenda.zone
    return {
        "now": time_json(brief.now, zone),
        "occurrences": [occurrence_json(each, zone) for each in brief.agenda.occurrences],
        "journeys": [journey_json(each, zone) for each in brief.agenda.journeys],
        "next_journey": journey_json(brief.next_journey, zone) if brief.next_journey else None,
        "inbox": inbox_json(brief.inbox),
        "calendars": plain_json(brief.calendars, zone),
        "connections": plain_json(brief.connections, zone),
    }
