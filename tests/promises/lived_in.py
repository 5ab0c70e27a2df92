"""A home in which the person has said and decided one thing of every kind, through the Python API alone."""

from support import WEEKLY, event, find, furnish, hosting, ics, invited, week_of

CALLER = "+12025550101"
FORMS = "BEGIN:VTODO\nUID:forms\nSUMMARY:Send forms\nEND:VTODO"


def conflict_of(me, title, week=0):
    found = me.conflicts.report(*week_of(week), kept_too=True).conflicts
    return next(each for each in found if title in (each.clash.first.title, each.clash.second.title))


def _clashing(one, other, day, *lines, hour=12, week=0):
    lines = (*lines, "CATEGORIES:Hobby")  # So that one decision is evidence for the next.
    return (
        event(one, f"{day} {hour}:00-{hour + 1}:00", *lines, uid=one, week=week),
        event(other, f"{day} {hour}:30-{hour + 1}:30", *lines, uid=other, week=week),
    )


def move_in(me, write):
    """Events, diaries and calls, with something left to decide for each skill."""
    furnish(me)
    leisure = ics(
        *_clashing("Pottery", "Choir", "mon"),
        *_clashing("Chess", "Rowing", "wed", WEEKLY),
        *_clashing("Baking", "Massage", "sat"),
        *_clashing("Judo", "Origami", "sat", hour=9),
        *_clashing("Sewing", "Skating", "sun"),
        event("Budget", "mon 15:00-16:00", invited("DECLINED"), uid="budget", week=-1),
        event("Piano", "mon 15:30-16:30", uid="piano", week=-1),
        event("Audit", "fri 09:00-10:00", hosting("Ada"), place="Mill Lane 4", uid="audit"),
        event("Tasting", "fri 10:05-11:00", place="Quay Street 9", uid="tasting"),
        event("Pitch Oak", "fri 16:00-17:00", uid="oak"),
        event("Pitch Ivy", "sun 17:00-18:00", uid="ivy"),
        event("Pitch Box", "mon 17:00-18:00", uid="box", week=1),
        FORMS,
        name="Leisure",
    )
    college = ics(
        *_clashing("Drawing", "Carving", "thu", hour=10),
        event("Budget", "thu 15:00-16:00", invited("DECLINED"), uid="budget again", week=-1),
        event("Darts", "thu 15:30-16:30", uid="darts", week=-1),
        name="College",
    )
    for calendar, name in ((leisure, "leisure.ics"), (college, "college.ics")):
        me.calendars.load([write(calendar, name)])
    kayak, climbing = _clashing("Kayak", "Climbing", "sat", hour=16)
    write(ics(kayak, name=""), "club/kayak.ics")
    me.sync.add("Club", str(write(ics(climbing, name=""), "club/climbing.ics").parent))
    me.sync.run()


def decide_everything(me, write):
    write(ics(event("Climbing", "sat 17:30-18:30", uid="Climbing"), name=""), "club/climbing.ics")
    me.sync.run()
    me.settings.set("travel_mode", "bike")
    me.calendars.set("College", read_only=True)
    for decide in (_places, _conflicts, _companions, _calls, _plans):
        decide(me)


def _places(me):
    me.places.alias("The Mill", "Mill Lane 4")
    me.places.set_point("Boathouse", 52.5, 13.25)
    me.places.set_travel("Boathouse", "Home", 35, one_way=True)


def _conflicts(me):
    me.events.correct(
        find(me, "Piano", *week_of(-1)).id, category="Music", activity="lesson", subject="scales", host="Ida",
        participants=["Ida"], periodicity="weekly", important=True, rigid=True, going=True, mine=True,
        commitment="soft", kind="focus", remote=True, on_the_move=False,
    )  # fmt: skip
    me.learning.add_rule("Choir outranks Pottery")
    me.conflicts.keep_both(conflict_of(me, "Choir").id, note="arrive late")
    me.conflicts.keep_both(conflict_of(me, "Chess").id, series=True)
    me.conflicts.resolve(conflict_of(me, "Drawing").id, 1)
    me.events.edit(find(me, "Origami").id, start="saturday 10:30")
    me.conflicts.apply(me.conflicts.plan("sunday", "sunday"))


def _companions(me):
    first, second, third, *_ = me.companions.suggest()
    me.companions.accept(first.id, start="thursday 13:45", minutes=45)
    me.companions.dismiss(second.id)
    me.companions.accept(third.id)
    for state in ("off", "pinned"):
        me.companions.set_habit(first.habit, state)


def _calls(me):
    for to in ("confirmed", "ring"):
        me.calls.set_rule(me.calls.rules()[0].id, to)
    me.calls.group("Neighbours", ["+12025550102"])
    me.calls.always_ring(["+12025550103"])


def _plans(me):
    def drafted(day, title):
        return [each.id for each in me.planner.draft(day).tasks if each.title == title]

    me.planner.reject(drafted("wednesday", "Own reading"))
    me.planner.accept(drafted("tuesday", "Own reading"))
    me.planner.accept(drafted("tuesday", "Own errand"))
    me.todos.mark(next(each.id for each in me.todos.all() if each.title == "Send forms"), "done")
    me.todos.mark(find(me, "Audit").id, "late", 20)
    me.todos.mark(find(me, "Tasting").id, "skipped")
