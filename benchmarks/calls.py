"""Learning from 100,000 calls, and a decision over HTTP."""

from datetime import timedelta

from benchmarks.export import NOW
from benchmarks.harness import Bench, client, show, show_spread, timed
from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core import loop
from daywise.assistant.skills.calls.model import call_model
from daywise.evaluation.office_workers import as_csv, simulate_calls
from daywise.formats.files import File


def run(bench: Bench) -> None:
    with bench.open() as me:
        me.calendars.load([bench.calendar(5_000)])
        lived = me.agenda(NOW.date() - timedelta(730), NOW.date() - timedelta(2))
        calls = simulate_calls(lived.occurrences, lived.span, 100_000, bench.seed, callers=500)
        show(
            "importing 100,000 calls, and learning",
            f"{timed(me.calls.load, [File('calls.csv', as_csv(calls))]):.2f} s",
        )
        me.settings.set("call_confidence", "81")
        timetable = Timetable.of(me.context)
        seconds = timed(loop.refit, timetable.store, call_model(timetable))
        show(
            "learning from them, reading and storing too", f"{seconds:.2f} s, {len(me.calls.rules()):,} rules"
        )
        me.settings.set("planner_method", "routine")
        me.learning.learn()
        token = me.tokens.create("benchmark", "calls")
    with bench.server() as address, client(address, token) as api:
        api.get("calls/decide", params={"number": "+12025559999"})
        # Each caller once, since a second call is let through without a look at the rules.
        callers = {each.caller for each in calls}
        show_spread(
            "a decision over HTTP",
            [timed(api.get, "calls/decide", params={"number": each}) for each in callers],
        )
