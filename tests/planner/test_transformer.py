"""The Transformer must know something that the routine does not."""

import random
from datetime import UTC, datetime, time

from daywise.evaluation.diarists import FIRST_DAY
from daywise.planner.fitting import examples_from, lessons_from, starting_weights
from daywise.planner.history import History
from daywise.planner.model import Forecaster
from daywise.planner.network import Shape
from daywise.planner.training import Checkpoint, train
from daywise.schedule.span import DAY, HOUR
from daywise.schedule.task import Task

TINY = Shape(width=16, layers=1, heads=2, tasks=2)
EVENING_BEFORE = {"Swim": "Pack the bag", "Write": "Read"}


def lived(mornings):
    for day, title in mornings.items():
        start = datetime.combine(day, time(9), UTC)
        yield Task(start - 13 * HOUR, start - 12 * HOUR, EVENING_BEFORE[title], EVENING_BEFORE[title])
        yield Task(start, start + HOUR, title, title)


def test_it_learns_that_the_evening_tells_what_the_morning_brings():
    """A coin chooses each morning's task, so no count by weekday or hour can foresee it."""
    chance = random.Random(1)
    mornings = {FIRST_DAY + day * DAY: chance.choice(list(EVENING_BEFORE)) for day in range(100)}
    history, unseen = History(list(lived(mornings)), UTC), list(mornings)[70:]
    general, weights = Forecaster.read(None), starting_weights(TINY)
    examples = examples_from(history, lessons_from(history, unseen[0].toordinal()), general.routine, TINY)
    trained = train(Checkpoint(weights, weights), TINY, examples, examples[-16:], range(25), rate=0.01)
    model = general._replace(shape=TINY, weights=trained)

    def is_foreseen(day, method):
        planned = model.plan_blank_day(history, day.toordinal(), method).tasks
        return [each.title for each in planned if each.start.hour < 12] == [mornings[day]]

    right = {method: sum(is_foreseen(day, method) for day in unseen) for method in ("routine", "transformer")}
    assert right["routine"] <= 20 < 27 <= right["transformer"]
