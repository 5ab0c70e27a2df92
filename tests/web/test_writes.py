import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.testclient import TestClient

from daywise import Assistant
from daywise.web import receipts, writes
from daywise.web.app import create_app
from daywise.web.site import Site
from support import event, ics, listing, load

LUNCH = {"title": "Lunch with Wren", "start": "2027-01-12T12:00", "minutes": 45}


def add(api, key="one", **changes):
    return api.post("events", json=LUNCH | changes, headers={"idempotency-key": key})


def stored(me):
    return me.context.store.secrets.all()


def client(assistant, token):
    headers = {"authorization": f"Bearer {token}"}
    return TestClient(create_app(Site(assistant.context)), "http://localhost/api/", headers=headers)


def test_an_answer_names_its_change_and_undo_takes_that(api, me):
    first, _ = (api.post("events", json=LUNCH | {"title": title}) for title in ("First", "Second"))
    undone = api.post("undo", json={"id": int(first.headers["daywise-change"])})
    assert [title for title, _ in listing(me)] == ["Second"]
    assert int(undone.headers["daywise-change"]) == me.history.all()[0].id
    assert "daywise-change" not in api.post("tokens/link").headers


def test_a_repeat_gets_the_same_answer_and_changes_nothing(api, me):
    first, second = add(api), add(api)
    assert (second.status_code, second.content, second.headers) == (201, first.content, first.headers)
    assert len(listing(me)) == 1
    add(api, "two")
    assert len(me.history.all()) == 2


def test_repeats_at_once_through_several_servers(database, me):
    token, together = me.tokens.create("tests"), threading.Barrier(4)

    def send(_):
        with Assistant.open() as own:
            api = client(own, token)
            together.wait()
            return add(api)

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(send, range(4)))
    assert {(each.status_code, each.content) for each in answers} == {(201, answers[0].content)}
    assert len(me.history.all()) == 1


def test_a_key_belongs_to_one_request_and_one_sender(api, me):
    add(api)
    assert "another request" in add(api, title="Tea").json()["error"]
    assert add(client(me, me.tokens.create("other")), title="Tea").status_code == 201


def test_a_refusal_does_not_use_the_key_up(api):
    assert add(api, start="whenever").status_code == 400
    assert add(api).status_code == 201


def test_a_repeated_upload_is_read_once(api, me):
    sent = {
        "files": {"files": ("mine.ics", ics(event("Gym", "tue 09:00-10:00")))},
        "headers": {"idempotency-key": "k"},
    }
    assert [api.post("import", **sent).json()[0]["added"] for _ in range(2)] == [1, 1]


def test_nothing_readable_is_stored(api, me):
    add(api, "my-own-key")
    made = [api.post("tokens", json={"name": "x"}, headers={"idempotency-key": "t"}).json() for _ in range(2)]
    assert made[0] == made[1]
    assert len(stored(me)["answer"]) == 2
    assert not any(each in json.dumps(stored(me)) for each in ("Wren", "my-own-key", made[0]["secret"]))


@pytest.mark.parametrize(("limit", "value", "kept"), [("MOST_KEPT", 3, 3), ("SECONDS_KEPT", 0, 1)])
def test_what_is_stored_is_bounded(api, me, monkeypatch, limit, value, kept):
    monkeypatch.setattr(receipts, limit, value)
    for key in "abcde":
        api.post("tokens/link", headers={"idempotency-key": key})
    assert {kind: len(each) for kind, each in stored(me).items()} == {"request": kept, "answer": kept}


def test_a_request_whose_server_died_is_not_made_again(api, me, monkeypatch):
    load(me, event("Gym", "tue 09:00-10:00"))
    monkeypatch.setattr(receipts.Receipt, "keep", lambda *_: None)
    monkeypatch.setattr(writes, "_SECONDS_TO_WAIT", 0)
    assert [add(api).status_code for _ in range(2)] == [201, 409]
    assert len(me.history.all()) == 2


def test_deleting_an_account_with_a_key(me):
    me.users.add("ann", "correct horse")
    api = client(me, me.users.open("ann").tokens.create("hers"))
    assert (
        api.post(
            "me/delete", json={"password": "correct horse"}, headers={"idempotency-key": "k"}
        ).status_code
        == 204
    )
