"""Conflicts and plans, laid out for people."""

import shlex
from collections.abc import Iterator, Sequence
from datetime import tzinfo

from daywise.assistant.skills.conflicts.conflicts import Report
from daywise.cli.terminal import bold, dim, say, say_json, style, warn
from daywise.conflicts.clusters import Cluster
from daywise.conflicts.conflict import Conflict
from daywise.conflicts.explain import explain_clash, summarise
from daywise.conflicts.week_plan import Plan
from daywise.limits import CONFLICTS_LISTED
from daywise.schedule.journeys import Journey
from daywise.schedule.occurrence import Occurrence
from daywise.schedule.span import MINUTE, local_day
from daywise.schedule.wording import say_count, say_day, say_length, say_list, say_times, say_when

_INDENT = " " * 13
_FIXES_SHOWN = 3
_PAIRS_SHOWN = 3
_EVENTS_SHOWN = 12
_JOURNEYS_SHOWN = 5


def show_report(report: Report, as_json: bool = False, next_step: str = "") -> None:
    warn(*report.warnings, *say_unread(report))
    if report.cut_short:
        warn(f"Only the first {CONFLICTS_LISTED:,} conflicts are listed; ask for a shorter range.")
    if as_json:
        from daywise.assistant.shapes import conflict_json

        say_json([conflict_json(each, report.zone) for each in report.conflicts])
        if report.unknown_journeys:
            warn(
                f"No travel time is known for {say_count(len(report.unknown_journeys), 'journey')}; see daywise places"
            )
        return
    clusters = report.clusters
    hard, soft = ([each for each in clusters if each.hard is wanted] for wanted in (True, False))
    for each in hard:
        show_cluster(each, report.zone)
        say()
    if soft:
        say(dim("Soft conflicts"))
        for each in soft:
            _show_soft(each, report.zone)
        say()
    show_unknown(report.unknown_journeys, report.zone, _JOURNEYS_SHOWN)
    first, last = (
        say_day(local_day(each, report.zone)) for each in (report.span.start, report.span.end - MINUTE)
    )
    count = (
        say_count(len(hard), "conflict")
        if hard
        else "No known conflicts"
        if report.unknown_journeys or report.unread
        else "No conflicts"
    )
    days = f"on {first}" if first == last else f"from {first} to {last}"
    say(bold(f"{count} {days}{f', and {len(soft)} soft' if soft else ''}."), f" {next_step}" if hard else "")


def say_unread(report: Report) -> list[str]:
    more = f" (and {len(report.unread) - 1:,} more)" * (len(report.unread) > 1)
    return [f"Not everything could be checked. {each}{more}." for each in report.unread[:1]]


def _event(event: Occurrence, zone: tzinfo) -> str:
    return event.title if event.all_day else f"{event.title} {say_times(event.start, event.end, zone)}"


def _pair(conflict: Conflict, zone: tzinfo) -> str:
    clash = conflict.clash
    return f"{_event(clash.first, zone)} {'and' if clash.overlaps else '->'} {_event(clash.second, zone)}"


def _day(conflict: Conflict, zone: tzinfo) -> str:
    return say_day(local_day(conflict.clash.second.start, zone))


def show_cluster(cluster: Cluster, zone: tzinfo) -> None:
    lead, events = cluster.conflicts[0], cluster.events
    heading = style(f"{_day(lead, zone):13}", fg="red", bold=True)
    if lead.clash.leave:
        say(heading, bold(f"{say_count(len(cluster.conflicts), 'meeting')} during {lead.clash.leave.title}"))
        for each in cluster.conflicts:
            meeting = next(event for event in each.clash.events if event.traits.kind != "leave")
            say(f"{_INDENT}{say_when(meeting.start, meeting.end, zone)}  {meeting.title}  ", dim(each.id))
            say(dim(f"{_INDENT}  1  {each.fixes[0].summary}"))
    elif len(cluster.conflicts) == 1:
        show_conflict(lead, zone)
    else:
        question = (
            "choose which to attend" if cluster.kind == "choice" else "`resolve --all` fixes them together"
        )
        say(heading, bold(f"{len(events)} events clash: "), question)
        for event in events[:_EVENTS_SHOWN]:
            say(f"{_INDENT}{say_times(event.start, event.end, zone)}  {event.title}")
        if len(events) > _EVENTS_SHOWN:
            say(f"{_INDENT}and {len(events) - _EVENTS_SHOWN} more")
        for each in cluster.conflicts[:_PAIRS_SHOWN]:
            say(f"{_INDENT}{_pair(each, zone)}: {explain_clash(each.clash)}  ", dim(each.id))
            _show_fixes(each, 1, _INDENT)
        if len(cluster.conflicts) > _PAIRS_SHOWN:
            say(dim(f"{_INDENT}and {say_count(len(cluster.conflicts) - _PAIRS_SHOWN, 'more pair')}"))
    if cluster.repeats:
        days = list(dict.fromkeys(_day(each, zone) for each in cluster.repeats))
        say(dim(f"{_INDENT}again on {say_list(days)}; --following fixes them too"))


def show_conflict(conflict: Conflict, zone: tzinfo, most: int | None = _FIXES_SHOWN) -> None:
    heading = style(f"{_day(conflict, zone):13}", fg="red" if conflict.hard else "yellow", bold=True)
    say(heading, bold(f"{_pair(conflict, zone):58}"), "  ", dim(conflict.id))
    choice = (
        "; choose which to attend"
        if Cluster((conflict,)).kind == "choice" and not conflict.clash.leave
        else ""
    )
    say(_INDENT, explain_clash(conflict.clash), choice)
    notes = [
        each.traits.rigid and f"{each.title} cannot move: {each.traits.why}"
        for each in conflict.clash.events
        if each.traits.commitment == "firm"
    ]
    notes += [
        conflict.clash.why_soft and f"soft: {conflict.clash.why_soft}",
        conflict.advice and f"you chose: {conflict.advice}. It stays open until that calendar shows it",
        conflict.kept and f"you chose: {conflict.kept}",
        conflict.usually_kept and not conflict.kept and "you usually keep both; --keep-both does that",
    ]
    for note in filter(None, notes):
        say(_INDENT, dim(str(note)))
    _show_fixes(conflict, most)
    for call in conflict.clash.between:
        say(dim(f"     or take {call.title} on the way: daywise correct {call.id} --on-the-move"))
    if conflict.message:
        say(dim(f"     or write: {conflict.message}"))
        if most is None:
            say(
                dim(
                    "     or note privately, with --note, that you arrive late, leave early, or someone else covers"
                )
            )


def _show_fixes(conflict: Conflict, most: int | None, indent: str = "") -> None:
    fixes = conflict.fixes[:most]
    width = min(max((len(each.summary) for each in fixes), default=0), 60)
    said: set[str] = set()
    for number, fix in enumerate(fixes, 1):
        say(
            f"{indent}{number:3}  {fix.summary:{width}}  {fix.probability:4.0%}   ",
            dim("" if fix.reason in said else fix.reason),
        )
        for caution in fix.cautions:
            if caution not in said:
                say(style(f"{indent}     ! {caution}", fg="yellow"))
        said |= {fix.reason, *fix.cautions}


def _show_soft(cluster: Cluster, zone: tzinfo) -> None:
    lead, others = cluster.conflicts[0], len(cluster.conflicts) + len(cluster.repeats) - 1
    more = f" (and {others} more)" if others else ""
    say(dim(f"{_day(lead, zone):13}{_pair(lead, zone)}{more}; {lead.clash.why_soft}  {lead.id}"))


def show_unknown(journeys: Sequence[Journey], zone: tzinfo, most: int | None = None) -> None:
    if not journeys:
        return
    say(bold("Journeys with no known time"), dim(", tightest first. `daywise places ask` goes through them."))
    for journey in journeys[:most]:
        origin, destination = journey.origin.name, journey.destination.name
        free = say_length(journey.free) if journey.free else "no time"
        say(f"{say_day(local_day(journey.to.start, zone)):13}{free} to get from {origin} to {destination}")
        say(dim(f"{_INDENT}daywise places travel {shlex.quote(origin)} {shlex.quote(destination)} MINUTES"))
    if most and len(journeys) > most:
        say(dim(f"{_INDENT}and {len(journeys) - most} more"))
    say()


def say_left(plan: Plan, zone: tzinfo) -> Iterator[str]:
    for conflict, why in plan.left_open:
        yield f"{_day(conflict, zone):24}left open: {_pair(conflict, zone)}  {conflict.id}"
        yield f"{'':24}{why.reason}"
    if plan.cut_short:
        yield f"Only the first {CONFLICTS_LISTED:,} conflicts were taken on; ask for a shorter range."


def show_plan(plan: Plan, zone: tzinfo) -> None:
    for change in plan.changes:
        event = change.occurrence
        guests = f"  ! tells {say_list(event.traits.guests)}" if event.traits.guests else ""
        say(
            dim(f"{say_when(event.start, event.end, zone):24}"),
            summarise([change], zone),
            style(guests, fg="yellow"),
        )
    for line in say_left(plan, zone):
        say(style(line, fg="red"))
    total = len(plan.fixed) + len(plan.left)
    say(
        bold(
            f"{say_count(len(plan.changes), 'change')} for {len(plan.fixed)} of {say_count(total, 'conflict')}."
        )
    )
    if not plan.optimal:
        say(dim("The time limit ended the search, so a cheaper plan may exist."))
