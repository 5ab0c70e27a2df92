import io
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from daywise import Assistant
from support import furnish, listing

# One dump and one backup for each released format, of a home that `support.furnish` filled. Never rewrite one.
RELEASED = sorted(
    each for each in Path(__file__).with_name("homes").glob("format-*") if each.stem[-1].isdigit()
)


@pytest.mark.parametrize("saved", RELEASED, ids=lambda each: each.name)
def test_a_released_home_or_backup_opens_whole(saved, home):
    if saved.suffix == ".sql":
        home.mkdir()
        with closing(sqlite3.connect(home / "daywise.db")) as database:
            database.executescript(saved.read_text())
    with Assistant.open() as me:
        if saved.suffix == ".zip":
            me.restore(io.BytesIO(saved.read_bytes()))
        me.learning.learn(rebuild=True)
        assert listing(me, "2027-01-18", "2027-01-24") == [
            ("Own review", "tue 09:00-10:00"),
            ("Gym", "tue 10:00-10:30"),
        ]
        assert me.conflicts.report().conflicts[0].fixes[0].summary.startswith("Start Gym 30 min late")
        assert [each.title for each in me.companions.suggest()] == ["Own prep Fir"]
        assert (len(me.calls.all()), me.calls.decide("+12025550101", "tuesday 09:10").action) == (
            24,
            "silence",
        )
        assert {each.title for each in me.planner.draft().tasks} == {"Own errand", "Own reading"}
        assert ([each.name for each in me.tokens.all()], len(me.places.overview().stated)) == (
            ["Own token"] * (saved.suffix == ".sql"),
            2,
        )
        assert (me.undo(), me.undo()) == (
            "Add the task Own errand",
            "Add the rule: never shorten Own therapy",
        )


def test_the_home_and_a_backup_are_their_owners_alone(me, home, daywise, tmp_path):
    furnish(me)
    me.settings.set("webhook_url", "https://ntfy.invalid/topic")
    me.settings.set("osrm_url", "https://osrm.invalid")
    me.sync.run()
    daywise("backup", tmp_path / "backup.zip")
    modes = {
        each.name: stat.S_IMODE(each.stat().st_mode) & 0o077
        for each in (home, *home.iterdir(), tmp_path / "backup.zip")
    }
    assert (len(modes) >= 7, set(modes.values())) == (True, {0})
