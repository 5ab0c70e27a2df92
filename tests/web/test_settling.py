import pytest

TEA = {"title": "Tea", "start": "2027-01-12T16:00"}


def add(api):
    return api.post("events", json=TEA, headers={"idempotency-key": "k"})


def made(api):
    return api.post("writes/settle", json={"key": "k"}).json()["made"]


def test_a_write_that_is_settled_before_it_arrives_is_never_made(api, me):
    assert made(api) == made(api) == []
    assert (add(api).status_code, me.history.all()) == (400, [])


def test_an_answer_is_given_again_only_while_its_change_stands(api, me):
    add(api)
    me.undo()
    assert (add(api).status_code, made(api)) == (409, [])
    me.redo()
    assert (add(api).status_code, made(api)) == (201, ["Add Tea"])


@pytest.mark.parametrize("change", [{"description": "Scones"}, {"until": "2027-02-01"}])
def test_one_events_version_covers_all_that_is_shown_of_it(api, me, change):
    name = me.events.add("Tea", "tuesday 16:00", repeat="weekly").id
    seen = api.get(f"events/{name}").json()["version"]
    me.events.edit(name, **change)
    refusal = api.patch(f"events/{name}", json={"title": "Chai", "version": seen})
    assert refusal.status_code == 409
    fresh = refusal.json()["fresh"]["version"]
    assert api.patch(f"events/{name}", json={"title": "Chai", "version": fresh}).status_code == 200
