"""One weekly series, which two homes edit, split and undo between syncs."""

from contextlib import suppress
from datetime import timedelta
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from daywise import Assistant
from daywise.errors import NotFound, Stale
from support import ENVIRONMENT, MONDAY, NOW, WEEKLY, event

WEEKS = 5
LATER = {"DAYWISE_NOW": (NOW + timedelta(hours=1)).isoformat()}  # or both homes would make the same UIDs
SIDE, WEEK = st.sampled_from(["mine", "theirs"]), st.integers(0, WEEKS - 1)


class SharedSeries(RuleBasedStateMachine):
    """Once every question is answered, each week has one occurrence, unless someone has cancelled it."""

    def __init__(self, folder):
        super().__init__()
        self.homes, self.cancelled = TemporaryDirectory(), set()
        folder.put("gym", event("Gym", "tue 09:00-10:00", WEEKLY))
        self.me = Assistant.open(f"{self.homes.name}/me")
        self.other = Assistant.open(f"{self.homes.name}/other", environment=ENVIRONMENT | LATER)
        for each in (self.me, self.other):
            each.sync.add("Work", folder.address)
            each.sync.run()

    def weeks(self, home):
        found = home.agenda(MONDAY, MONDAY + timedelta(weeks=WEEKS, days=-1)).occurrences
        return [
            [each for each in found if (each.start.date() - MONDAY).days // 7 == week]
            for week in range(WEEKS)
        ]

    def change(self, home, week, hour, scope):
        for each in self.weeks(home)[week][:1]:
            if hour:
                home.events.edit(each.id, start=f"{hour}:00", scope=scope)
            else:
                self.cancelled.add(week)
                home.events.remove(each.id)

    CHANGES = {  # noqa: RUF012
        "week": WEEK,
        "hour": st.sampled_from([11, 14, 17, None]),
        "scope": st.sampled_from(["following", "this", "all"]),
    }

    @rule(**CHANGES)
    def change_here(self, week, hour, scope):
        self.change(self.me, week, hour, scope)

    @rule(**CHANGES)
    def change_there(self, week, hour, scope):
        self.settle(self.other, "theirs")
        self.change(self.other, week, hour, scope)
        self.other.sync.run()

    @rule()
    def undo(self):
        with suppress(Stale, NotFound):
            self.me.undo()

    def settle(self, home, side):
        home.sync.run(deletions="accept")
        while disputes := home.calendars.disputes():
            home.calendars.settle(disputes[0].id, side)
        home.sync.run(deletions="accept")

    @rule(side=SIDE)
    def sync(self, side):
        self.settle(self.me, side)
        for week, found in enumerate(self.weeks(self.me)):
            assert len(found) == 1 or (not found and week in self.cancelled)

    def teardown(self):
        self.sync("mine")
        assert self.me.sync.status()[0].state == "in step"
        for each in (self.me, self.other):
            each.close()
        self.homes.cleanup()


def test_no_occurrence_is_lost_or_doubled(vdir):
    run_state_machine_as_test(
        lambda: SharedSeries(vdir()), settings=settings(max_examples=15, stateful_step_count=8)
    )
