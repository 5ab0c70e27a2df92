from datetime import timedelta


def test_the_brief_lists_every_conflict_and_has_fixes_for_the_first_two(me):
    for day in range(1, 5):
        for title, minutes in (("Write", 0), ("Read", 30)):
            me.events.add(f"{title} {day}", me.now.replace(hour=10, minute=minutes) + timedelta(day))
    brief, inbox = me.today().inbox.report, me.inbox().report
    assert [each.id for each in brief.conflicts] == [each.id for each in inbox.conflicts]
    assert [each.fixes for each in brief.conflicts] == [*(each.fixes for each in inbox.conflicts[:2]), (), ()]
    assert {each.kind for each in brief.clusters} == {"pair"}
