from playwright.sync_api import expect

from browsing import audit, button
from support import event, invited, load


def test_a_plan_asks_before_it_moves_what_may_be_fixed(visit, me):
    load(me, event("Noor Haddad", "tue 13:30-14:30"), event("Audit", "tue 13:00-14:00", invited()))
    page = visit("inbox")
    button(page, "Fix my week").click()
    plan = page.get_by_role("dialog", name="Fix my week")
    expect(plan).to_contain_text("Can Noor Haddad move?")
    audit(page, "fix-week-question")
    button(plan, "Yes").click()
    expect(plan).to_contain_text("Move Noor Haddad to 14:00-15:00")
