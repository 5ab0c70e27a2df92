"""A fifth skill reaches the whole assistant through one entry in the table."""

import io
from typing import NamedTuple

import pytest

from daywise import Assistant
from daywise.assistant.core import loop
from daywise.assistant.core.shelf import Shelf
from daywise.assistant.core.skill import SKILLS, Item, Skill, Waiting
from daywise.assistant.core.statements import Statement
from daywise.assistant.core.transaction import changing
from daywise.schedule.learning import Learner
from daywise.store.journal import NewEntry
from support import event, load

FAVOURITE = Statement("favourite", bool, quotes=lambda title, _: title)
ADJECTIVE = "encores.txt"
WAITING = "1 event that you keep adding"


class Added(NamedTuple):
    title: str


class Tally(Learner):
    def __init__(self, memory):
        self._memory = memory

    @property
    def counts(self):
        return self._memory.get("counts", {})

    @property
    def commonest(self):
        return self._memory.get("commonest")

    def learn(self, entry):
        title = entry.read(Added).title
        self._memory.put("counts", self.counts | {title: self.counts.get(title, 0) + 1})
        return ["counts"]

    def asks_for_refit(self):
        return bool(self.counts) and self.commonest is None

    def refit(self, entries):
        self._memory.put("commonest", max(self.counts, key=self.counts.get))
        return f"ranked {len(entries)} events"


MODEL = loop.Model("encores", "encores 1", Tally)


class Encores(Skill):
    """Notices the events that the person adds again and again."""

    fitted_to = ("calendars",)
    statements = (FAVOURITE,)
    files = (ADJECTIVE,)

    def model(self, shelf):
        return MODEL

    def describe(self, entry):
        return f"Counted {entry.read(Added).title}", "calendar"

    def notice_added(self, change, event):
        change.entries.append(NewEntry("encores", "added", Added(event.title)))

    def inbox(self, context, first, last, in_full):
        counts = loop.learner(Shelf.of(context).present, MODEL).counts
        return Waiting([Item("encores", sum(each > 1 for each in counts.values()), WAITING, pressing=True)])

    def insights(self, shelf):
        commonest = loop.learner(shelf.present, MODEL).commonest
        adjective = shelf.present.context.home.read_text(ADJECTIVE)
        favourites = [f"{title} is {adjective}." for title in shelf.stated[FAVOURITE]]
        return [f"You add {commonest} most."] * bool(commonest) + favourites


@pytest.fixture
def me(me, home, monkeypatch):
    monkeypatch.setitem(SKILLS, "encores", f"{__name__}:Encores")
    load(me, event("Choir", "mon 19:00-20:00"), name="Hobbies")
    for title, day in (("Zither", "tuesday"), ("Zither", "wednesday"), ("Darts", "thursday")):
        me.events.add(title, f"{day} 19:00", calendar="Hobbies")
    with changing(me.context) as change:
        change.summary = "Favour Zither"
        change.state(FAVOURITE, "Zither", True)
    (home / ADJECTIVE).write_text("splendid")
    return me


def sentences(me):
    return me.learning.insights().sentences


def episodes(me):
    found = me.learning.insights().episodes
    return [(each.summary, each.components) for each in found if each.skill == "encores"]


def test_it_reaches_the_inbox_in_every_interface(me, daywise, api):
    item = Item("encores", 1, WAITING, pressing=True)
    assert (me.inbox().items, me.inbox().waiting) == ([item], 1)
    assert WAITING in daywise("today").out.splitlines()
    assert daywise("today", "--json").json["inbox"]["items"] == [item._asdict()]
    assert (api.get("inbox").json()["items"], api.get("inbox/count").json()) == ([item._asdict()], 1)


def test_it_reaches_the_insights_in_every_interface(me, daywise, api):
    assert episodes(me) == [(f"Counted {each}", ["counts"]) for each in ("Darts", "Zither", "Zither")]
    assert sentences(me) == api.get("insights").json()["sentences"] == ["Zither is splendid."]
    shown = daywise("insights").out
    assert ("Zither is splendid." in shown, "Counted Darts" in shown) == (True, True)


def test_it_is_refitted_and_rebuilt_with_the_rest(me, daywise):
    assert me.learning.insights().refit_due
    assert "encores: ranked 3 events" in daywise("learn").out
    assert "You add Zither most." in sentences(me)
    assert ("encores", 0, "") in me.learning.learn()
    assert ("encores", 3, "ranked 3 events") in me.learning.learn(rebuild=True)


def test_undo_unlearns(me):
    me.undo(next(each.id for each in me.history.all() if each.summary.startswith("Add Zither")))
    assert (me.inbox().items, len(episodes(me))) == ([], 2)


def test_a_backup_holds_its_statement_its_model_and_its_file(me, tmp_path):
    me.learning.learn()
    me.backup(file := io.BytesIO())
    with Assistant.open(tmp_path / "new") as new:
        new.restore(file)
        assert sentences(new) == ["You add Zither most.", "Zither is splendid."]
        assert new.learning.learn(skills=["encores"]) == [("encores", 0, "")]


def test_erasing_a_calendar_erases_what_it_knew(me, home):
    def holders():
        return [each.name for each in home.iterdir() if b"zither" in each.read_bytes().lower()]

    me.learning.learn()
    assert holders()
    me.calendars.remove("Hobbies")
    assert (holders(), sentences(me), episodes(me), me.inbox().items) == ([], [], [], [])
