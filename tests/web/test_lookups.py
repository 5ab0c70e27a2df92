"""Reaching every decision and caller, and telling browsers apart."""

import pytest

from daywise.formats.files import File
from daywise.web.browsers import browser_name
from support import WEEKLY, event, load, only_conflict, week_of


def test_decisions_go_on_from_an_id(me, api, daywise):
    load(me, event("Review", "tue 09:00-10:00", WEEKLY), event("Gym", "tue 09:30-10:30", WEEKLY))
    for week in range(3):
        me.conflicts.resolve(only_conflict(me, *week_of(week)).id, 1)
    ids = [each.id for each in me.learning.insights().episodes]
    over_http = api.get("insights", params={"episodes": 2, "before": ids[0]}).json()
    assert [each["id"] for each in over_http["episodes"]] == ids[1:3]
    assert daywise("insights", "--episodes", 2, "--before", ids[0], "--json").json == over_http


@pytest.mark.parametrize("text", ["zoe", "DUP zoë", "020 7946 0001", "+4420794 60001", "choir"])
def test_a_caller_is_found_by_name_number_or_group(me, api, daywise, text):
    rows = "2027-01-05T10:00,+442079460001,accept,Zoë Dupont\n2027-01-05T11:00,+12025550188,accept,Omar\n"
    me.calls.load([File("calls.csv", f"time,caller,outcome,name\n{rows}".encode())])
    me.calls.group("choir", ["+442079460001"])
    found = api.get("calls/callers", params={"text": text}).json()
    assert [each["name"] for each in found] == ["Zoë Dupont"]
    assert daywise("calls", "callers", text, "--json").json == found


@pytest.mark.parametrize(
    ("agent", "name"),
    [
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/140.0 Safari/537.36 Edg/140.0", "Edge on Windows"),
        ("Mozilla/5.0 (Linux; Android 10; K) Chrome/140.0 Mobile Safari/537.36", "Chrome on Android"),
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) FxiOS/141 Safari/605", "Firefox on iPhone"),
        ("Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/18.1 Safari/605", "Safari on Mac"),
        ("", "Browser"),
    ],
)
def test_a_browser_is_named(agent, name):
    assert browser_name(agent) == name
