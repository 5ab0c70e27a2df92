from playwright.sync_api import expect

from browsing import audit, button
from support import event, load

CAFE = event("Café quiz", "tue 22:30-23:30", "RRULE:FREQ=WEEKLY;COUNT=4", week=-1)


def test_arrows_and_enter_reach_another_date_and_scroll_to_it(visit, me, screen):
    load(me, CAFE)
    page = visit("calendar", screen=screen)
    button(page, "Search").click()
    page.keyboard.type("cafe")
    expect(page.get_by_role("option")).to_have_count(1)
    page.wait_for_function("!document.querySelector('[data-slid]')")
    page.get_by_label("Every date").check()
    expect(page.get_by_role("option")).to_have_count(4)
    audit(page, "search")
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
        page.get_by_role("combobox").press(key)
    expect(page.locator("h1")).to_contain_text("19 January")
    expect(page.locator(".event")).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".event")).to_be_focused()


def test_enter_waits_for_the_results_of_what_was_typed(visit, me):
    load(me, CAFE, event("Cake", "thu 03:00-04:00"))
    page = visit("calendar", latency=300)
    page.keyboard.type("/ca")
    expect(page.get_by_role("option")).to_have_count(2)
    page.keyboard.type("ke\n")
    expect(page.locator("h1")).to_contain_text("14 January")
    expect(page.locator(".event")).to_be_in_viewport()
    page.keyboard.type("/zebra")
    expect(page.get_by_role("dialog")).to_contain_text("Nothing found")
