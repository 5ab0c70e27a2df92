from itertools import pairwise

import pytest
from playwright.sync_api import expect

from browsing import audit, button, centre, refresh, said, settled, writes
from support import WEEKLY, event, find, hosting, invited, listing, load, only_conflict, vevent, week_of

GYM = event("Gym", "tue 09:30-10:30")


def block(page, title):
    return page.locator(".event:not(.ghost)", has_text=title)


def way(page, element, minutes, days):
    (x, y), cell = centre(element), page.locator("[data-day]").first.bounding_box()
    return (x, y), (x + days * cell["width"], y + minutes * cell["height"] / 1440)


def drag(page, element, minutes, days=0, release=True):
    start, end = way(page, element, minutes, days)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    if release:
        page.mouse.up()


def swipe(page, element, minutes, hold):
    (x, y), (_, end) = way(page, element, minutes, 0)
    screen = page.context.new_cdp_session(page)

    def touch(kind, *heights):
        points = [{"x": x, "y": each} for each in heights]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", y)
    if hold:
        expect(page.locator(".ghost")).to_be_visible()
    for step in range(1, 5):
        touch("touchMove", y + (end - y) * step / 4)
    touch("touchEnd")


def test_every_view_passes_the_audit_and_shows_markup_as_text(visit, me, screen):
    load(
        me,
        GYM,
        event("<b id=planted>", "tue 09:00-10:00", invited(), place="Office"),
        event("Fair", "tue-wed"),
    )
    for view in ("day", "week", "month"):
        page = visit(f"calendar/{view}/2027-01-12", screen=screen)
        expect(block(page, "<b id=planted>")).to_be_visible()
        audit(page, f"calendar-{view}")


def test_keys_step_through_the_views_and_the_week_follows_the_locale(visit, me):
    page = visit("calendar", locale="en-US")
    expect(page.locator(".date").first).to_have_text("Sun10")
    for key, title in (
        ("n", "Jan 17"),
        ("m", "January 2027"),
        ("p", "December 2026"),
        ("t", "January"),
        ("d", "Monday"),
    ):
        page.keyboard.press(key)
        expect(page.locator("h1")).to_contain_text(title)


def test_later_days_of_a_long_event_do_not_show_its_start(visit, me):
    load(
        me,
        vevent("SUMMARY:Retreat", "DTSTART:20270112T160000", "DTEND:20270114T110000"),
        vevent("SUMMARY:Shift", "DTSTART:20270115T220000", "DTEND:20270116T060000"),
    )
    for view, shift in (("week", "Shiftuntil 06:00"), ("month", "until 06:00Shift")):
        page = visit(f"calendar/{view}")
        expect(block(page, "Retreat")).to_have_text(["16:00Retreat", "Retreat", "until 11:00Retreat"])
        expect(block(page, "Shift").last).to_have_text(shift)
    expect(page.get_by_title("Retreat, Tue 12 Jan, 16:00 – Thu 14 Jan, 11:00")).to_have_count(3)


def test_a_small_month_clips_nothing_and_hides_no_conflict(visit, me):
    load(
        me,
        *(event(f"Slot {hour}", f"tue {hour}:00-{hour}:30") for hour in range(10, 16)),
        event("Late", "tue 15:10-16:00"),
    )
    page = visit("calendar/month", screen="phone")
    page.set_viewport_size({"width": 360, "height": 480})
    cell = page.locator("[data-day='2027-01-12']")
    expect(cell.locator(".clashes")).to_have_count(2)
    assert cell.evaluate(
        "cell => cell.scrollHeight <= cell.clientHeight && cell.scrollWidth <= cell.clientWidth"
    )
    cell.get_by_role("link", name="+3 more").tap()
    expect(page.locator(".day .event")).to_have_count(7)


def test_crowded_events_stay_wide_enough_to_read(visit, me, screen):
    talks = ["Bees", "Cider", "Dyes", "Eels", "Ferns", "Geese", "Hops", "Inks"]
    load(me, *(event(each, "tue 09:00-10:00") for each in talks), event("Lunch", "tue 12:00-13:00"))
    page = visit("calendar/week", screen=screen)
    boxes = sorted((box["x"], box["width"]) for box in (block(page, each).bounding_box() for each in talks))
    assert min(width for _, width in boxes) > 38
    assert all(x + width <= after for (x, width), (after, _) in pairwise(boxes))
    audit(page, "calendar-crowded")


def test_an_event_widens_into_lanes_that_are_free(visit, me):
    times = {"Long": "09:00-13:00", "Bees": "09:00-10:00", "Cider": "09:00-10:00", "Wide": "11:00-12:00"}
    load(me, *(event(title, f"tue {when}") for title, when in times.items()))
    page = visit("calendar/day/2027-01-12")
    wide, narrow = (block(page, each).bounding_box()["width"] for each in ("Wide", "Bees"))
    assert wide == pytest.approx(2 * narrow, abs=3)


def test_dragging_out_of_a_conflict_is_a_decision(visit, me):
    load(me, event("Review", "tue 09:00-10:00", WEEKLY, invited()), event("Gym", "tue 09:30-10:30", WEEKLY))
    page = visit("calendar/week", latency=300)
    drag(page, block(page, "Gym"), 150, days=1)
    button(page, "This one").click()
    said(page, "Moved Gym to Wed 13 Jan, 12:00–13:00")
    assert only_conflict(me, *week_of(1)).fixes[0].summary == "Move Gym to Wed 20 Jan 12:00-13:00"


def test_resizing_a_series_with_guests_asks_twice(visit, me):
    load(me, event("Sync", "tue 09:00-10:00", WEEKLY, hosting("Ann")))
    page = visit("calendar/week")
    drag(page, page.locator(".handle"), 30)
    button(page, "All").click()
    expect(page.get_by_role("dialog")).to_contain_text("tell Ann yourself")
    button(page, "Go ahead").click()
    said(page, "09:00–10:30")
    assert listing(me, *week_of(3)) == [("Sync", "tue 09:00-10:30")]


def test_a_drag_outlasts_a_refresh_and_escape_gives_it_up(visit, me):
    load(me, GYM)
    page = visit("calendar/week")
    sent = writes(page)
    drag(page, block(page, "Gym"), 15, release=False)
    me.events.add("Tea", "friday 10:00")
    refresh(page)
    expect(block(page, "Tea")).to_be_visible()
    expect(page.locator(".ghost")).to_contain_text("09:45–10:45")
    page.keyboard.press("Escape")
    page.mouse.up()
    expect(page.locator(".ghost, dialog")).to_have_count(0)
    assert sent == []


def test_a_finger_scrolls_unless_it_first_rests(visit, me):
    load(me, GYM)
    page = visit("calendar/day/2027-01-12", screen="phone", latency=300)
    swipe(page, block(page, "Gym"), 120, hold=True)
    said(page, "Moved Gym to Tue 12 Jan, 11:30–12:30")
    expect(page.locator(".ghost, dialog")).to_have_count(0)
    settled(page)
    sent, before = writes(page), page.locator(".grid").evaluate("grid => grid.scrollTop")
    swipe(page, block(page, "Gym"), -90, hold=False)
    page.wait_for_function("before => document.querySelector('.grid').scrollTop > before", arg=before)
    assert sent == []


def test_moving_in_a_month_and_by_keys_which_keep_the_focus(visit, me):
    load(me, GYM)
    page = visit("calendar/month")
    drag(page, block(page, "Gym"), 0, days=1)
    said(page, "Wed 13 Jan, 09:30–10:30")
    page = visit("calendar/week", latency=300)
    block(page, "Gym").press("Shift+ArrowRight")
    expect(page.get_by_title("Gym, Thu 14 Jan, 09:30–10:30")).to_be_focused()
    page.keyboard.press("Shift+ArrowDown")
    said(page, "Thu 14 Jan, 09:45–10:45")


def test_an_event_of_no_length_moves(visit, me):
    load(me, event("Pills", "tue 09:00-09:00"))
    page = visit("calendar/week")
    drag(page, block(page, "Pills"), 60)
    said(page, "Moved Pills")
    assert listing(me) == [("Pills", "tue 10:00-10:00")]


def test_dragging_over_free_time_starts_an_event(visit, me):
    page = visit("calendar/day/2027-01-13")
    column = page.locator(".day").bounding_box()
    page.mouse.move(600, column["y"] + column["height"] * 10.1 / 24)
    page.mouse.down()
    page.mouse.move(600, column["y"] + column["height"] * 11.3 / 24, steps=3)
    page.mouse.up()
    page.keyboard.type("Walk\n")
    said(page, "Added Walk")
    assert listing(me) == [("Walk", "wed 10:00-11:30")]


def test_a_drag_of_what_changed_elsewhere_is_refused(visit, me):
    load(me, GYM)
    page = visit("calendar/week")
    me.events.edit(find(me, "Gym").id, start="14:00")
    drag(page, block(page, "Gym"), 60)
    said(page, "has changed")
    expect(block(page, "Gym")).to_contain_text("14:00–15:00")
