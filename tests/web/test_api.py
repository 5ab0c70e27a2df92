import io
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import httpx2
import pytest

from daywise import Assistant
from daywise.assistant.hosting.tokens import identify
from daywise.errors import BadInput, NotAllowed
from support import (
    WEEKLY,
    event,
    exported,
    find,
    hosting,
    ics,
    invited,
    listing,
    load,
    only_conflict,
    pairs,
    week_of,
)

CLASH = (event("Review", "tue 09:00-10:00", WEEKLY, invited()), event("Gym", "tue 09:30-10:30", WEEKLY))


@pytest.mark.parametrize(
    "command", ["agenda", "conflicts", "free", "places", "calendars", "insights", "today"]
)
def test_the_api_and_the_command_line_give_the_same_json(api, me, daywise, command):
    load(me, *CLASH)
    assert api.get(command).json() == daywise(command, "--json").json


def test_check_stores_nothing_and_import_does(api, me):
    files = {"files": ("mine.ics", ics(*CLASH))}
    assert (len(api.post("check", files=files).json()), listing(me)) == (1, [])
    assert api.post("import", files=files).json()[0]["added"] == 2
    assert api.get("export").text == exported(me)


def test_a_stale_fix_plan_or_edit_gets_409_and_a_fresh_one(api, me):
    load(me, *CLASH)
    (conflict,), plan = api.get("conflicts").json(), api.get("resolve/all").json()
    gym = conflict["second"]
    me.events.edit(gym["id"], end="10:45")
    before = exported(me)
    fix = api.post("resolve", json={"id": conflict["id"], "fix": conflict["fixes"][0]["id"]})
    whole = api.post("resolve/all", json={"id": plan["id"]})
    edit = api.patch(f"events/{gym['id']}", json={"start": "12:00", "version": gym["version"]})
    assert ([each.status_code for each in (fix, whole, edit)], exported(me)) == ([409] * 3, before)
    assert fix.json()["fresh"]["second"]["end"] == edit.json()["fresh"]["end"] == "2027-01-12T10:45:00+01:00"
    assert (api.post("resolve/all", json={"id": whole.json()["fresh"]["id"]}).status_code, pairs(me)) == (
        200,
        [],
    )


def test_guests_need_their_own_confirmation(api, me):
    load(me, event("Sync", "tue 09:00-10:00", hosting("Ann")))
    path = f"events/{find(me, 'Sync').id}"
    assert [api.delete(path, params={"notify": each}).status_code for each in (False, True)] == [428, 200]


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("GET", "agenda?from=someday", None, 400),
        ("GET", "agenda?to=2099-01-01", None, 413),
        ("GET", "events/nothing", None, 404),
        ("POST", "events", {"title": "A", "start": "today", "lenght": 5}, 400),
        ("POST", "undo", None, 404),
        ("POST", "rules", {"text": "x" * 2_000_000}, 413),
    ],
)
def test_failures_are_one_line(api, method, path, body, status):
    answer = api.request(method, path, json=body)
    assert (answer.status_code, "\n" in answer.json()["error"]) == (status, False)


def test_every_route_is_documented_and_needs_a_token(api):
    del api.headers["authorization"]
    for path, methods in api.get("openapi.json").json()["paths"].items():
        for method, operation in methods.items():
            answer = api.request(method, re.sub(r"{\w+}", "1", path.removeprefix("/api/")), json={})
            assert operation["description"], path
            assert answer.status_code == (200 if (method, path) == ("get", "/api/sign-in") else 401), path


def test_other_hosts_and_origins_are_refused(api):
    assert api.get("me", headers={"host": "elsewhere.example"}).status_code == 421
    assert api.post("learn", headers={"origin": "http://localhost:1"}).status_code == 403
    assert api.post("learn", headers={"origin": "http://localhost"}).status_code == 200
    assert "default-src 'none'" in api.get("http://localhost/").headers["content-security-policy"]


def test_a_link_works_once_and_the_cookie_alone_is_not_enough(api, me):
    del api.headers["authorization"]
    code = me.tokens.link()
    assert api.get("me", headers={"authorization": f"Bearer {code}"}).status_code == 403
    signed_in, again = (api.post("sign-in", json={"code": code}) for _ in range(2))
    key = {"x-daywise-key": signed_in.json()["secret"]}
    assert "HttpOnly" in signed_in.headers["set-cookie"]
    assert [each.status_code for each in (again, api.post("learn"), api.post("learn", headers=key))] == [
        401,
        401,
        200,
    ]
    api.cookies.clear()
    assert api.get("me", headers=key).status_code == 401


def test_scopes_expiry_and_revocation(api, me, home):
    full, read, code = me.tokens.create("full"), me.tokens.create("reader", "read"), me.tokens.link()
    api.headers["authorization"] = f"Bearer {read}"
    assert (api.get("agenda").status_code, api.post("undo").status_code) == (200, 403)
    me.tokens.revoke(next(each.id for each in me.tokens.all() if each.name == "reader"))
    assert api.get("agenda").status_code == 401
    del api.headers["authorization"]
    assert api.get("agenda", params={"token": full}).status_code == 401
    assert identify(me.context.store.database, code, datetime.now(UTC) + timedelta(minutes=11)) is None
    assert not any(full.encode() in each.read_bytes() for each in home.iterdir())


def test_an_upload_past_the_limit_is_refused_before_it_is_read(api):
    headers = {"content-type": "multipart/form-data; boundary=x", "content-length": str(300 * 10**6)}
    assert "200 MB" in api.post("import", headers=headers).json()["error"]


def test_the_command_line_and_the_server_share_a_home(me, address):
    web = httpx2.Client(
        base_url=address, headers={"authorization": f"Bearer {me.tokens.create('')}"}, trust_env=False
    )

    def add(number):
        if number % 4:
            return web.post("/api/events", json={"title": f"E{number}", "start": "today"}).is_success
        command = [sys.executable, "-m", "daywise", "add", f"E{number}", "--start", "today"]
        return subprocess.run(command, capture_output=True).returncode == 0

    with ThreadPoolExecutor(6) as pool:
        assert all(pool.map(add, range(24)))
    assert len(web.get("/api/agenda").json()) == 24


def test_search_finds_a_series_by_its_next_occurrence(me):
    load(me, event("Old", "tue 09:00-10:00", "DESCRIPTION:About the bud\n get", week=-300), *CLASH)
    assert [each.title for each in me.search("BUDGET")] == ["Old"]
    assert me.search("boss") == [find(me, "Review")]
    assert me.search("vevent") == me.search("100%") == []


def test_backup_and_restore_round_trip(api, me, tmp_path):
    load(me, *CLASH)
    me.places.set_travel("A", "B", 5)
    me.conflicts.resolve(only_conflict(me).id, 3)
    archive = api.get("backup").content
    with Assistant.open(tmp_path / "other") as other:
        with pytest.raises(BadInput):
            other.restore(io.BytesIO(archive[:-99]))
        other.restore(io.BytesIO(archive))
        for look in (
            exported,
            lambda each: only_conflict(each, *week_of(1)),
            lambda each: each.undo(),
            exported,
        ):
            assert look(other) == look(me)
        assert other.tokens.all() == []
        with pytest.raises(NotAllowed):
            other.restore(io.BytesIO(archive))


def test_looking_in_a_browser_does_not_renumber_the_terminals_fixes(me, api, daywise):
    load(me, event("Dentist", "tue 09:00-10:00"), event("Gym", "tue 09:30-10:30"))
    (seen,) = daywise("conflicts", "--json").json
    me.events.add("Errand", "tuesday 10:30")
    api.get("conflicts")
    assert daywise("resolve", seen["id"], "--fix", 1).code == 2


def test_a_redacted_copy_keeps_times_and_loses_words(api):
    copy = api.post("redact", files={"files": ("a.ics", ics(event("Dentist", "tue 09:00-10:00")))}).json()[
        "text"
    ]
    assert ("20270112T090000" in copy, "Dentist" in copy) == (True, False)
