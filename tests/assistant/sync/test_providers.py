"""The table of providers: whose each address is, and all that a new member needs."""

from datetime import timedelta
from typing import ClassVar

import pytest

from daywise.assistant.sync.connection import understand
from daywise.errors import BadInput, NotAllowed
from daywise.sync.provider import PROVIDERS, Access, Provider
from daywise.sync.remote import Collection, Item, Listing
from support import event, find, ics, listing


class Pinboard(Provider):
    """It is its own remote. An item's text serves as its version."""

    has_secret_address = True
    least_seconds_between_syncs = 7200
    notes: ClassVar = {}
    visits: ClassVar = []

    def claim(self, address, user):
        return Access(address, user) if address.startswith("pinboard://") else None

    def open(self, access, session):
        self.visits.append(access)
        return self

    def collections(self):
        return [Collection("board", "Board")]

    def listing(self, collection, known, token):
        return Listing(dict(self.notes))

    def fetch(self, collection, hrefs):
        return (Item(each, self.notes[each], self.notes[each].encode()) for each in hrefs)

    def put(self, collection, href, text, etag):
        self.notes[href] = text
        return text

    def close(self):
        pass


@pytest.fixture
def pinboard(monkeypatch):
    monkeypatch.setitem(PROVIDERS, "pinboard", f"{__name__}:Pinboard")
    monkeypatch.setattr(Pinboard, "notes", {"1": ics(event("Choir", "wed 19:00-20:00"))})
    monkeypatch.setattr(Pinboard, "visits", [])
    return Pinboard


def test_a_new_provider_needs_one_entry(me, daywise, pinboard):
    assert daywise("sync", "add", "Hall", "pinboard://hall/hush").code == 0
    me.events.edit(find(me, "Choir").id, start="18:00")
    assert (me.sync.run()[0].sent, "T180000" in pinboard.notes["1"]) == (1, True)
    (status,) = daywise("sync", "status", "--json").json
    assert (status["kind"], status["address"]) == ("pinboard", "pinboard://hall/...")
    assert pinboard.visits[-1].address == "pinboard://hall/hush"


def test_a_provider_says_how_often_it_is_asked(me, pinboard):
    me.sync.run([me.sync.add("Hall", "pinboard://hall/hush").name])
    start, asked = me.context.clock(), []
    for hours in (1, 3):
        pinboard.visits.clear()
        me.context = me.context._replace(clock=lambda hours=hours: start + timedelta(hours=hours))
        me.sync.run_due()
        asked.append(len(pinboard.visits))
    assert asked == [0, 1]


def test_a_read_only_provider_is_never_written_to(me, daywise, pinboard, monkeypatch):
    monkeypatch.setattr(pinboard, "is_read_only", True)
    assert "Hall is read-only" in daywise("sync", "add", "Hall", "pinboard://hall/hush").err
    with pytest.raises(NotAllowed):
        me.events.edit(find(me, "Choir").id, start="18:00")
    assert listing(me) == [("Choir", "wed 19:00-20:00")]


@pytest.mark.parametrize(
    ("typed", "kind", "address"),
    [
        ("https://cloud.example.org/dav", "caldav", "https://cloud.example.org/dav"),
        ("https://ida:pw@cloud.example.org/", "caldav", "https://cloud.example.org/"),
        ("WEBCAL://example.org/club", "subscription", "https://example.org/club"),
        ("https://example.org/club.ICS?k=1", "subscription", "https://example.org/club.ICS?k=1"),
        ("Google", "google", "https://apidata.googleusercontent.com/caldav/v2/ida@example.org/user"),
    ],
)
def test_whose_an_address_is(typed, kind, address):
    connection, _ = understand("Any", typed, "ida@example.org", allow_http=False)
    assert (connection.kind, connection.address) == (kind, address)


@pytest.mark.parametrize("typed", ["ftp://example.org/a", "https://", "https://example.org:0/", "http://[x"])
def test_an_address_that_is_nobodys(typed):
    with pytest.raises(BadInput, match="Give an https"):
        understand("Any", typed, "", allow_http=False)


@pytest.mark.parametrize(
    "typed", ["cloud.example.org/dav", "example.org", "localhost:5232/ida/", "192.0.2.7/dav"]
)
def test_an_address_with_no_scheme_is_https(typed):
    assert understand("Any", typed, "ida", allow_http=False)[0][1:3] == ("caldav", f"https://{typed}")


@pytest.mark.parametrize(
    "typed", ["calendars/work", "./example.org", ".calendars", "my.dates/new", "work.ics"]
)
def test_a_folder_stays_a_folder(typed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my.dates").mkdir()
    assert understand("Any", typed, "", allow_http=False)[0][1:3] == ("vdir", str(tmp_path / typed))
