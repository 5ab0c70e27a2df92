"""The rules that the components give to every page."""

import pytest
from playwright.sync_api import expect

from browsing import audit, button, centre, refresh, said, settled, writes
from support import event, find, hosting, listing, load


@pytest.fixture
def removed(me):
    load(me, event("Gym", "tue 09:00-10:00"), event("Swim", "wed 09:00-10:00"))
    for title in ("Gym", "Swim"):
        me.events.remove(find(me, title).id)


def undo(page, title):
    return page.get_by_role("button", name=f"Undo Remove {title}")


def titles(me):
    return [title for title, _ in listing(me)]


def home_field(page):
    return page.get_by_label("Home", exact=True)


def test_a_save_leaves_the_focus_and_the_typing_in_the_next_field(visit, me):
    page = visit("settings", latency=300)
    home_field(page).fill("Quince House")
    page.get_by_label("Getting about").focus()
    home_field(page).focus()
    page.keyboard.press("End")
    page.keyboard.type(", 12 Museum Road", delay=80)
    said(page, "Saved")
    expect(home_field(page)).to_be_focused()
    expect(home_field(page)).to_have_value("Quince House, 12 Museum Road")
    assert me.settings.get("home_place").value == "Quince House"


def test_a_refused_value_stays_through_a_refresh(visit, me):
    page = visit("settings")
    home_field(page).fill("Zoom")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    with page.expect_response("**/api/config"):
        refresh(page)
    expect(home_field(page)).to_have_value("Zoom")


def test_a_refresh_closes_no_section_and_moves_no_focus(visit, me):
    page = visit("api")
    page.locator("summary").first.click()
    load(me, event("Gym", "tue 09:00-10:00"), event("Swim", "tue 09:30-10:30"))
    refresh(page)
    expect(page.locator("#nav .count")).to_have_text("1")
    expect(page.locator("details[open] > summary")).to_be_focused()


def test_an_answer_that_was_overtaken_is_ignored(visit, me, removed):
    page, held = visit("history"), []
    page.route("**/api/history?*", lambda route: held.append((route, route.fetch())), times=1)
    refresh(page)
    while not held:
        page.wait_for_timeout(20)
    me.undo()
    refresh(page)
    expect(page.locator("main li")).to_have_count(4)
    held[0][0].fulfill(response=held[0][1])
    page.wait_for_timeout(200)
    assert page.locator("main li").count() == 4


def test_a_control_is_inert_while_it_runs_and_the_focus_stays_in_its_row(visit, me, removed):
    page = visit("history", latency=300)
    sent = writes(page)
    undo(page, "Swim").focus()
    for _ in range(3):
        page.keyboard.press("Enter")
    expect(undo(page, "Swim")).to_have_attribute("aria-disabled", "true")
    settled(page)
    expect(page.locator("li:focus")).to_contain_text("Removed Swim")
    page.keyboard.press("Enter")
    assert (len(sent), titles(me)) == (1, ["Swim"])


def test_a_row_that_slides_under_the_pointer_takes_no_click(visit, me, removed, screen):
    page = visit("history", screen=screen)
    sent, spot = writes(page), centre(undo(page, "Swim"))
    press = page.touchscreen.tap if screen == "phone" else page.mouse.click
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    press(*spot)
    expect(page.get_by_role("button", name="Redo")).to_be_visible()
    assert page.get_by_role("button", name="Redo").bounding_box()["y"] < spot[1]
    press(*spot)
    page.wait_for_timeout(400)
    assert (len(sent), titles(me)) == (1, ["Swim"])
    page.clock.resume()
    settled(page)
    press(*spot)
    said(page, "Redone")


def test_a_write_whose_answer_was_lost_is_not_made_twice(visit, me, removed):
    page = visit("history")
    page.route("**/api/history?*", lambda route: route.abort())
    page.route("**/api/undo", lambda route: (route.fetch(), route.abort()), times=2)
    undo(page, "Swim").click()
    said(page, "does not answer")
    undo(page, "Swim").click()
    said(page, "Undone: Remove Swim")
    assert len(me.history.all()) == 4


def test_a_toasts_undo_is_above_the_dialog_and_takes_back_its_own_change(visit, me, removed):
    page, other = visit("history", latency=300), visit("history", new_tab=True)
    page.get_by_role("button", name="Events of Remove Gym").click()
    page.get_by_role("button", name="Bring back").click()
    button(page.get_by_role("status"), "Undo").hover()
    expect(other.locator("main li").first).to_contain_text("Restored Gym")
    other.get_by_role("button", name="Events of Remove Swim").click()
    other.get_by_role("button", name="Bring back").click()
    said(other, "Brought back Swim")
    button(page.get_by_role("status"), "Undo").click()
    said(page, "Undone: Restore Gym")
    expect(page.get_by_role("dialog")).to_be_visible()
    assert titles(me) == ["Swim"]


def test_a_stale_action_is_explained_and_the_page_catches_up(visit, me, removed):
    page = visit("history")
    me.undo()
    undo(page, "Swim").click()
    said(page, "is undone already")
    expect(undo(page, "Swim")).to_have_count(0)


def test_telling_others_is_asked_first(visit, me):
    load(me, event("Review", "tue 09:00-10:00", hosting("Ines")))
    me.events.remove(find(me, "Review").id, notify=True)
    page = visit("history")
    sent = []

    # Only a change that a server has been sent tells anyone when it is undone.
    def refuse_without_consent(route):
        sent.append(route.request.post_data_json.get("notify"))
        route.continue_() if sent[-1] else route.fulfill(status=428, json={"error": "Ines will be told."})

    page.route("**/api/undo", refuse_without_consent)
    undo(page, "Review").click()
    expect(page.get_by_role("dialog")).to_contain_text("Ines will be told")
    page.keyboard.press("Escape")
    expect(undo(page, "Review")).to_be_focused()
    undo(page, "Review").click()
    button(page, "Go ahead").click()
    said(page, "Undone")
    assert sent == [None, None, True]


def test_enter_twice_destroys_nothing(visit, me, removed):
    page = visit("history")
    button(page, "Erase the history").press("Enter")
    expect(button(page, "Cancel")).to_be_focused()
    page.keyboard.press("Enter")
    expect(button(page, "Erase the history")).to_be_focused()
    assert len(me.history.all()) == 3


def test_no_bare_key_changes_data_a_dialog_takes_the_keys_and_they_can_be_switched_off(visit, me, removed):
    page = visit("history", latency=300)
    sent = writes(page)
    page.keyboard.type("uz123ab?i")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Go to the inbox")
    audit(page, "keys")
    assert (page.url.endswith("history"), sent) == (True, [])
    page.get_by_label("Use keyboard shortcuts").uncheck()
    page.keyboard.press("Escape")
    page.keyboard.press("i")
    assert page.evaluate("location.hash") == "#/history"
    button(page, "? Keys").click()
    page.get_by_label("Use keyboard shortcuts").check()
    page.keyboard.press("Escape")
    page.keyboard.press("i")
    expect(page.locator("h1")).to_have_text("Inbox")


def test_a_lost_connection_looks_like_one_and_mends_itself(visit, me, removed):
    page = visit("history", screen="phone")
    page.context.set_offline(True)
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    expect(page.locator("main li")).to_have_count(3)
    audit(page, "lost-connection")
    me.undo()
    page.context.set_offline(False)
    expect(page.locator("main li")).to_have_count(4)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_dates_and_the_clock_follow_the_locale_and_can_be_set(visit, me, removed):
    made = me.now.astimezone(me.zone)
    page = visit("history", locale="en-US")
    expect(page.locator("main li").first).to_contain_text(
        f"{made:%a, %b} {made.day}, {made.hour}:{made:%M} AM"
    )
    settings = visit("settings", locale="en-US", new_tab=True)
    first_weekday = settings.get_by_label("Weeks start on").locator("option").nth(1)
    expect(first_weekday).to_have_text("Sunday")
    settings.get_by_label("Weeks start on").select_option("Saturday")
    expect(first_weekday).to_have_text("Saturday")
    settings.get_by_label("Clock").select_option("24 hours")
    settings.get_by_label("Dates", exact=True).select_option("31 January")
    expect(page.locator("main li").first).to_contain_text(f"{made.day} {made:%b, %H:%M}")
