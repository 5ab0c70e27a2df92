from support import find


def test_a_booked_task_can_move_whatever_its_title(me):
    me.todos.add("Dentist appointment", minutes=30)
    me.planner.accept([each.id for each in me.planner.draft().tasks])
    booked = find(me, "Dentist appointment")
    assert (booked.traits.rigid, booked.traits.why_fixed) == (False, "Daywise placed it")

    me.events.add("Dentist appointment", "friday 10:00")
    assert find(me, "Dentist appointment", "friday", "friday").traits.rigid
