"""Cards that are about a calendar, a long event or a copy, and what an event says of itself."""

import pytest
from playwright.sync_api import expect

from browsing import audit, button, said
from support import DAYS, event, invited, load, pairs

MATCHES = [event(f"U{age} Hockey {day}", f"{day} 14:00-15:30") for day in DAYS[:4] for age in (8, 10, 12)]
COPIES = [event("Dentist", "tue 09:00-10:00"), event("Dentist appointment", "tue 09:00-10:00")]


@pytest.mark.parametrize(("answer", "screen", "cards"), [("Yes", "desktop", 4), ("No", "phone", 0)])
def test_a_doubted_calendar_is_one_question(visit, me, answer, screen, cards):
    load(me, *MATCHES, name="Years 3/4")
    page = visit("inbox", screen=screen)
    card = page.get_by_role("article", name="Years 3/4 keeps clashing with itself")
    expect(card.locator("p")).to_have_count(3)
    expect(card).to_contain_text("And 9 more pairs")
    audit(page, f"inbox-calendar-{screen}")
    button(card, answer).click()
    said(page, "Noted that")
    expect(card).to_have_count(0)
    expect(page.locator(".card")).to_have_count(cards)


def test_a_long_event_heads_its_card(visit, me):
    calls = (event(f"Call {n}", f"tue 10:{n}0-10:{n}9", invited()) for n in (0, 2, 4))
    load(me, event("Workshop", "tue 09:30-11:30", invited()), *calls)
    page = visit("inbox", screen="phone")
    heading = page.get_by_role("article", name="Workshop").get_by_role("heading")
    expect(heading).to_contain_text("lies over 3 events")
    audit(page, "inbox-long")


def test_copies_are_parted_on_the_card(visit, me):
    load(me, *COPIES, event("Gym", "tue 09:30-10:30"))
    page = visit("inbox", screen="phone")
    expect(page.get_by_text("is taken to be the same as")).to_be_visible()
    audit(page, "inbox-copies")
    button(page, "These are two events").click()
    said(page, "is an event of its own")
    assert len(pairs(me)) == 3


def test_the_editor_says_why_a_time_is_fixed_and_parts_copies(visit, me):
    load(me, *COPIES)
    page = visit("calendar")
    page.locator("[data-event].firm").click()
    page.get_by_text("What Daywise assumes").click()
    expect(page.get_by_text("Its time seems fixed: it looks like an appointment")).to_be_visible()
    audit(page, "editor-copies")
    button(page, "These are two events").click()
    said(page, "is an event of its own")
    assert len(pairs(me)) == 1


def test_a_plan_counts_a_knot_once(visit, me):
    panels = (event(title, "wed 09:00-10:00", invited()) for title in ("Budget", "Hiring", "Roadmap"))
    load(me, event("Review", "tue 09:00-10:00", invited()), event("Gym", "tue 09:30-10:30"), *panels)
    page = visit("inbox")
    button(page, "Fix my week").click()
    expect(page.get_by_role("dialog")).to_contain_text("1 change for 1 of 2 conflicts.")
    expect(page.get_by_role("dialog")).to_contain_text("1 conflict would be left.")


def test_today_says_where_and_whose(visit, me):
    load(me, event("Review", "mon 15:00-16:00", invited(by="Ines"), place="https://zoom.us/j/5550100"))
    block = visit("today").locator("[data-event]")
    expect(block).to_contain_text("online · Ines's")
    assert "zoom.us" not in block.get_attribute("title")
