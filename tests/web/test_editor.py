from datetime import date

from playwright.sync_api import expect

from browsing import audit, button, centre, refresh, said
from support import WEEKLY, event, find, invited, listing, load, week_of

NOTES = r"DESCRIPTION:See https://example.org/a?b=1. Ring tel:+4930123 or mailto:kim@example.org\nftp://example.org"


def opened(visit, title, **options):
    page = visit("calendar/week", **options)
    page.locator(".event", has_text=title).first.click()
    expect(page.get_by_text("What Daywise assumes")).to_be_visible()
    return page


def field(page, label):
    return page.get_by_role("dialog").get_by_label(label, exact=True)


def test_a_new_event_starts_on_the_day_in_view_and_is_added_once(visit, me):
    page = visit("calendar/day/2027-01-14", latency=300)
    page.keyboard.type("cPottery")
    page.mouse.dblclick(*centre(button(page, "Save")))
    said(page, "Added Pottery")
    assert listing(me) == [("Pottery", "thu 09:00-10:00")]


def test_the_end_follows_the_start_and_the_31st_gets_a_warning(visit, me, screen):
    page = visit("calendar", screen=screen)
    button(page, "New event").click()
    field(page, "Title").fill("Rent")
    field(page, "Starts").fill("2027-01-31T14:00")
    field(page, "All day").check()
    expect(field(page, "Ends")).to_have_value("2027-01-31")
    field(page, "All day").uncheck()
    expect(field(page, "Ends")).to_have_value("2027-01-31T15:00")
    field(page, "Repeat").select_option("monthly")
    expect(page.get_by_role("alert")).to_have_text("Months with fewer than 31 days are skipped.")
    field(page, "Last day, if any").fill("2027-04-30")
    audit(page, "editor-new")
    button(page, "Save").click()
    said(page, "Added Rent")
    assert len(listing(me, "2027-01-01", "2027-12-31")) == 2


def test_a_saved_repeat_and_its_end_are_shown_and_changed(visit, me):
    load(me, event("Choir", "tue 19:00-20:00", "RRULE:FREQ=WEEKLY;BYDAY=TU,FR;COUNT=6"))
    page = opened(visit, "Choir")
    expect(field(page, "Repeat").locator(":checked")).to_have_text("Every week on Tuesday and Friday")
    expect(field(page, "Last day, if any")).to_have_value("2027-01-29")
    field(page, "Repeat").select_option("fortnightly")
    field(page, "Last day, if any").fill("")
    button(page, "Save").click()
    expect(button(page, "All")).to_be_visible()
    expect(button(page, "This one")).to_have_count(0)
    button(page, "All").click()
    said(page, "Changed Choir")
    assert [len(listing(me, *week_of(week))) for week in (0, 1, 10)] == [1, 0, 1]
    page = opened(visit, "Choir")
    field(page, "Last day, if any").fill("2027-01-26")
    button(page, "Save").click()
    said(page, "Changed Choir")
    assert me.events.repeat(find(me, "Choir").id).until == date(2027, 1, 26)


def test_typing_outlasts_done_a_correction_a_refusal_and_a_change_elsewhere(visit, me):
    load(me, event("Run", "mon 05:00-05:45"))
    page = opened(visit, "Run", latency=300)
    field(page, "Location").fill("Towpath")
    button(page, "Done").click()
    said(page, "Marked")
    page.get_by_text("What Daywise assumes").click()
    field(page, "Important").check()
    said(page, "Noted for Run")
    field(page, "Ends").fill("2027-01-11T04:00")
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("end before it starts")
    field(page, "Ends").fill("2027-01-11T05:30")
    me.events.edit(find(me, "Run").id, title="Jog")
    refresh(page)
    expect(field(page, "Title")).to_have_value("Jog")
    button(page, "Save").click()
    said(page, "Changed Jog")
    jog = find(me, "Jog")
    assert (jog.details.location, jog.traits.important, listing(me)) == (
        "Towpath",
        True,
        [("Jog", "mon 05:00-05:30")],
    )


def test_an_event_of_no_length_takes_a_new_start(visit, me):
    load(me, event("Pills", "tue 09:00-09:00"))
    page = opened(visit, "Pills")
    field(page, "Starts").fill("2027-01-13T08:00")
    page.keyboard.press("Enter")
    said(page, "Changed Pills")
    assert listing(me) == [("Pills", "wed 08:00-08:00")]


def test_links_open_apart_and_only_of_four_schemes(visit, me, screen):
    load(
        me,
        event("Mine", "mon 09:00-10:00", NOTES, WEEKLY),
        event("Theirs", "mon 11:00-12:00", NOTES, WEEKLY, invited()),
    )
    for title in ("Mine", "Theirs"):
        page = opened(visit, title, screen=screen)
        links = page.get_by_role("dialog").get_by_role("link")
        assert links.evaluate_all("all => all.map(each => [each.href, each.target, each.rel])") == [
            [each, "_blank", "noopener noreferrer"]
            for each in ("https://example.org/a?b=1", "tel:+4930123", "mailto:kim@example.org")
        ]
        page.get_by_text("What Daywise assumes").click()
        audit(page, f"editor-{title.lower()}")


def test_removal_asks_which_and_does_not_start_on_an_answer(visit, me):
    load(me, event("Swim", "tue 09:00-10:00", WEEKLY), event("Board", "wed 09:00-10:00", WEEKLY, invited()))
    page = opened(visit, "Board")
    button(page, "Decline").click()
    expect(button(page, "Cancel")).to_be_focused()
    expect(button(page, "This and following")).to_have_count(0)
    page = opened(visit, "Swim")
    button(page, "Delete").click()
    button(page, "This one").click()
    said(page, "Removed Swim")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert (len(listing(me)), len(listing(me, *week_of(1)))) == (1, 2)


def test_a_correction_can_reach_one_occurrence_and_be_reset(visit, me):
    load(me, event("Swim", "tue 09:00-10:00", WEEKLY))
    page = opened(visit, "Swim")
    page.get_by_text("What Daywise assumes").click()
    field(page, "Corrections apply to").select_option("occurrence")
    field(page, "Important").check()
    said(page, "Noted")
    assert [find(me, "Swim", *week_of(week)).traits.important for week in (0, 1)] == [True, False]
    button(page, "Reset").click()
    expect(field(page, "Important")).not_to_be_checked()
