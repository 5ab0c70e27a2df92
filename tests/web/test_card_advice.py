"""What a conflict's card offers beside its fixes, and what it holds back."""

from playwright.sync_api import expect

from browsing import audit, button, said
from support import WEEKLY, event, find, invited, load, only_conflict, pairs, week_of


def test_the_question_is_answered_on_the_card(visit, me):
    load(me, event("Noor", "tue 10:00-11:00"), event("Piet", "tue 10:30-11:30"))
    asked, page = only_conflict(me).question.title, visit("inbox", screen="phone")
    question = page.get_by_role("group", name=f"Can {asked} move?")
    expect(page.locator(".option").first).to_contain_text(asked)
    expect(page.locator(".options")).not_to_contain_text("%")
    audit(page, "inbox-question")
    button(question, "No").click()
    said(page, f"Noted that {asked} cannot move")
    expect(question).to_have_count(0)
    assert find(me, asked).traits.rigid


def test_keeping_both_leads_for_someone_who_chose_it(visit, me):
    load(me, event("Review", "tue 09:00-10:00", WEEKLY, invited()), event("Gym", "tue 09:30-10:30", WEEKLY))
    me.conflicts.keep_both(only_conflict(me, *week_of(3)).id)
    page = visit("inbox")
    best = page.locator(".option.best")
    expect(best).to_contain_text("Keep both")
    expect(page.locator(".option kbd")).to_have_text(["b", "1", "2", "3"])
    page.keyboard.type("jb")
    page.keyboard.press("Enter")
    said(page, "Kept both Review and Gym")
    assert pairs(me) == []


def test_an_appointment_can_be_rebooked_and_a_lunch_may_not_fit(visit, me):
    load(me, event("Dentist", "tue 12:00-12:30"), event("Panel", "tue 10:00-12:30", invited()))
    meetings = (event(f"Panel {hour}", f"thu {hour}:00-{hour + 2}:00", invited()) for hour in (10, 12, 14))
    load(me, event("Lunch", "thu 12:30-13:00"), *meetings)
    page = visit("inbox")
    expect(page.get_by_text("Lunch fits nowhere else")).to_be_visible()
    expect(page.get_by_text("Rebook Dentist: ask for")).to_contain_text("12:30-13:00")
    audit(page, "inbox-rebook")
    button(page, "Rebooked").click()
    expect(page.get_by_role("dialog").get_by_label("Title")).to_have_value("Dentist")
