from daywise.assistant.skills.companions.statements import COMPANION, Attachment
from support import WEEKLY, event, find, load, only_conflict, pairs, week_of


def test_a_companion_stays_with_its_occurrence_when_the_series_is_cut(me):
    load(me, event("Pitch", "tue 09:00-10:00", WEEKLY))
    store, pitches = me.context.store, {"early": find(me, "Pitch"), "late": find(me, "Pitch", *week_of(3))}
    COMPANION.put(
        store,
        {
            block: Attachment("", "", "before", 0, each.id, each.title, each.span)
            for block, each in pitches.items()
        },
    )
    me.events.edit(find(me, "Pitch", *week_of(2)).id, title="Demo", scope="following")
    assert {block: each.event for block, each in COMPANION.read(store).items()} == {
        "early": pitches["early"].id,
        "late": find(me, "Demo", *week_of(3)).id,
    }


def test_a_clash_that_is_kept_stays_silent_in_both_halves_of_a_series(me):
    load(me, event("Chess", "tue 09:00-10:00", WEEKLY), event("Rowing", "tue 09:30-10:30", WEEKLY))
    me.conflicts.keep_both(only_conflict(me).id, series=True)
    me.events.edit(find(me, "Chess", *week_of(2)).id, title="Go", scope="following")
    assert [pairs(me, *week_of(each)) for each in (1, 3)] == [[], []]
