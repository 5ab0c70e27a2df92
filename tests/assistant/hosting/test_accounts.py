import io
import re
import socket
import zipfile
from ipaddress import ip_network

import pytest

from daywise import Assistant
from daywise.errors import NotAllowed, Unavailable
from daywise.store.rows import run
from daywise.sync.network import Reach, open_session
from support import WEEKLY, event, exported, furnish, ics, invited, load, only_conflict

CLASH = (event("Review", "tue 09:00-10:00", WEEKLY, invited()), event("Gym", "tue 09:30-10:30", WEEKLY))


def rows_of(user):
    store = user.context.store
    tables = [
        each
        for each in store.database.get_tables()
        if any(one.name == "account_id" for one in store.database.get_columns(each))
    ]
    return {
        each: sorted(
            map(str, run(store.database, f'SELECT * FROM "{each}" WHERE account_id = {store.account.id}'))
        )
        for each in tables
    }


def test_signing_in_is_rate_limited_and_expires(admin, browser_of):
    assert browser_of("ANN").get("me").json()["user"] == "ann"
    for name in ("bob", "nobody", "local"):
        assert [browser_of(name, "nobody").signed_in.status_code for _ in range(6)] == [401] * 5 + [429]
    assert [browser_of(each).signed_in.status_code for each in ("bob", "ann")] == [429, 200]
    stored = admin.users.open("ann").context.store.credentials.all()
    assert {(each.scope, each.hash[:9], each.expires > 0) for each in stored if each.scope == "password"} == {
        ("password", "$argon2id", False)
    }
    assert all(each.expires for each in stored if each.scope == "browser")


def test_one_users_login_reaches_nothing_of_anothers(admin, ann, browser_of, site, home):
    admin.settings.set("private_networks", "127.0.0.1")
    site.pages["/secret.ics"] = (200, {}, ics(event("Secret talk", "sat 09:00-10:00")))
    ann.sync.add("secret", site.url + "/secret.ics")
    ids = furnish(ann, "Secret")
    before, web = rows_of(ann), browser_of("bob")
    schema = web.get("openapi.json").json()
    bodies = {
        "id": ids, "fix": [1], "tasks": [[each] for each in ids], "names": [["secret"]], "callers": [["+12025550101"]], "group": ["x"],
        "keep": ["mine"], "status": ["done"], "state": ["off"], "to": ["off"], "title": ["Mine"], "reset": [True], "role": ["shared"],
    }  # fmt: skip
    walked, bobs = 0, {"authorization": f"Bearer {admin.users.open('bob').tokens.create('')}"}
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
            shape = re.search(r"schemas/(\w+)", str(body))
            fields = (
                [each for each in schema["components"]["schemas"][shape[1]]["properties"] if each in bodies]
                if shape
                else []
            )
            targeted = "{" in path or bool({"id", "tasks"} & set(fields))
            for at, name in enumerate(ids if targeted else ids[:1]) if path != "/api/sign-out" else ():
                sent = {each: bodies[each][at % len(bodies[each])] for each in fields} if shape else None
                query = {} if targeted else {"text": "secret", "number": "+12025550101"}
                answer = web.request(
                    method, re.sub(r"{\w+}", name, path.removeprefix("/api/")), json=sent, params=query
                )
                said = answer.content
                if path == "/api/backup":
                    with zipfile.ZipFile(io.BytesIO(said)) as archive:
                        said = b"".join(map(archive.read, archive.namelist()))
                assert b"Secret " not in said, (method, path)
                assert answer.status_code in ((400, 404, 409) if targeted else range(200, 405)), (
                    method,
                    path,
                    answer.text,
                )
                walked += 1
    assert (
        rows_of(ann) == before,
        walked > 300,
        web.get("http://localhost/metrics", headers=bobs).status_code,
    ) == (
        True,
        True,
        403,
    )


def test_a_user_changes_their_password_and_deletes_everything(ann, browser_of, admin):
    load(ann, *CLASH)
    web = browser_of("ann")
    assert (
        web.put("me/password", json={"password": "correct horse", "new": "battery staple"}).status_code == 204
    )
    assert web.get("me").status_code == 401
    web = browser_of("ann", "battery staple")
    assert [
        web.post("me/delete", json={"password": each}).status_code for each in ("wrong", "battery staple")
    ] == [401, 204]
    assert (any(rows_of(ann).values()), admin.users.all()) == (False, ["bob"])


def test_a_home_moves_in_whole(admin, ann, tmp_path, site):
    site.pages["/hidden.ics"] = (200, {}, ics())
    with Assistant.open(tmp_path / "laptop", environment={"DAYWISE_NOW": "2027-01-11T05:00Z"}) as own:
        own.settings.set("tz", "Europe/Berlin")
        load(own, *CLASH)
        own.conflicts.resolve(only_conflict(own).id, 2)
        own.sync.add("Feed", site.url + "/hidden.ics")
        admin.users.move_in("ann", tmp_path / "laptop")
        assert (exported(ann), ann.learning.insights()) == (exported(own), own.learning.insights())
    assert "private address" in ann.sync.run()[0].error
    admin.settings.set("private_networks", "127.0.0.0/8")
    assert (ann.sync.run()[0].error, "hidden" in str(rows_of(ann))) == ("", False)


def test_secrets_need_the_key(ann, monkeypatch):
    monkeypatch.delenv("DAYWISE_SECRET_KEY")
    with pytest.raises(Unavailable, match="secret key"):
        ann.settings.set("webhook_url", "https://ntfy.invalid/topic")


def test_a_hosted_user_gets_no_files_commands_or_private_addresses(ann, site, tmp_path, monkeypatch):
    monkeypatch.setenv("DAYWISE_PASSWORD_WORK", "the admin's")
    for address, options in [
        (str(tmp_path), {}), (f"file://{tmp_path}", {}), (site.url + "/a.ics", {}), (site.url, {"user": "a", "password": "b"}),
        (site.url, {"user": "a", "password_command": f"touch {tmp_path}/ran"}),
    ]:  # fmt: skip
        with pytest.raises(NotAllowed):
            ann.sync.add("Work", address, **options)
    with pytest.raises(NotAllowed):
        ann.settings.set("osrm_url", site.url)
    load(ann, *CLASH)
    ann.settings.set("webhook_url", site.url)
    assert "private address" in ann.sync.announce()[0]
    assert (site.asked, (tmp_path / "ran").exists()) == ([], False)


def test_a_redirect_is_checked_too(site):
    names = {"allowed.test": "127.0.0.1", "inner.test": "127.0.0.2"}

    def look_up(host, port, *_):
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (names[host], port))]

    port = site.server_port
    site.pages |= {
        "/ok": (200, {}, "fine"),
        "/on": (302, {"location": "/ok"}, ""),
        "/in": (302, {"location": f"http://inner.test:{port}/ok"}, ""),
    }
    session = open_session(Reach([ip_network("127.0.0.1")], look_up))
    assert session.get(f"http://allowed.test:{port}/on").text == "fine"
    with pytest.raises(NotAllowed):
        session.get(f"http://allowed.test:{port}/in")


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.1.2.3",
        "100.64.0.1",
        "0.0.0.0",
        "::1",
        "fe80::1",
        "::ffff:127.0.0.1",
        "64:ff9b::7f00:1",
        "2002:7f00:1::",
    ],
)
def test_what_counts_as_private(address):
    assert not Reach().includes(address)
