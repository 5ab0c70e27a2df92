from playwright.sync_api import expect

from support import event, invited, load


def test_fix_my_week_names_what_it_leaves_and_asks_whose_an_event_is(visit, me):
    load(me, event("Flight", "wed 09:00-11:00"), event("Audit", "wed 10:00-11:00", invited()))
    published = ("METHOD:PUBLISH", event("Exam", "tue 09:00-10:00"), event("Catch-up", "tue 09:30-10:30"))
    load(me, *published, name="Office", product="Microsoft Exchange Server 2010")
    page = visit("inbox")
    page.get_by_role("button", name="Fix my week").click()
    plan = page.get_by_role("dialog", name="Fix my week")
    expect(plan).to_contain_text("Flight and Audit cannot move")
    plan.get_by_role("button", name="Is Catch-up your own?").click()
    page.get_by_role("button", name="Mine", exact=True).click()
    expect(plan).to_contain_text("Move Catch-up to 10:00-11:00")
