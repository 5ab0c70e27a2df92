from playwright.sync_api import expect

from browsing import audit, button, said
from support import event, exported, find, listing, load

MARKUP = "<img src=x onerror=alert(1)>"


def test_undo_and_redo(visit, me):
    load(me, event("Gym", "tue 09:00-10:00"))
    me.events.remove(find(me, "Gym").id)
    page = visit("history")
    expect(page.locator("li").first).to_contain_text("Removed Gym")
    page.get_by_role("button", name="Undo Remove Gym").click()
    said(page, "Undone: Remove Gym")
    assert len(listing(me)) == 1
    page.get_by_role("button", name="Redo Remove Gym").click()
    said(page, "Redone: Remove Gym")
    assert listing(me) == []


def test_bringing_one_event_back(visit, me, screen):
    load(me, event(MARKUP, "tue 09:00-10:00"))
    me.events.remove(find(me, MARKUP).id)
    page = visit("history", screen=screen)
    audit(page, "history")
    page.get_by_role("button", name="Events of Remove").click()
    expect(page.get_by_role("dialog")).to_contain_text("Now: not there")
    page.get_by_role("button", name="Bring back").click()
    said(page, f"Brought back {MARKUP}")
    audit(page, "history-events")
    assert listing(me) == [(MARKUP, "tue 09:00-10:00")]


def test_paging_back_and_erasing(visit, me):
    for number in range(52):
        me.settings.set("home_place", f"{number} Larch Row")
    page = visit("history")
    expect(page.locator("main li")).to_have_count(50)
    page.get_by_role("link", name="Earlier").click()
    expect(page.locator("main li")).to_have_count(2)
    expect(page.get_by_role("link", name="Earlier")).to_have_count(0)
    expect(page.locator("main li").last).to_contain_text("Set Home to 0 Larch Row")
    button(page, "Erase the history").click()
    button(page, "Erase").click()
    expect(page.locator("main")).to_contain_text("Nothing has changed yet")
    assert me.history.all() == []


def test_a_change_shows_before_and_after_side_by_side(visit, me, screen):
    load(me, event("Gym", "tue 09:00-10:00", "DESCRIPTION:Legs"))
    me.events.edit(find(me, "Gym").id, description="Arms")
    page = visit("history", screen=screen)
    page.get_by_role("button", name="Events of").first.click()
    expect(page.get_by_role("row", name="Notes").get_by_role("cell")).to_have_text(["Legs", "Arms"])
    audit(page, "history-differences")
    page.get_by_role("button", name="Bring back").click()
    said(page, "Brought back Gym")
    assert "DESCRIPTION:Legs" in exported(me)
