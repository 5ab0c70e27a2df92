"""Fitting a model to one person, and judging each method on their recent days."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from daywise.planner import network
from daywise.planner.history import DAY_MINUTES, History, Moment
from daywise.planner.model import Forecaster, Method, Record, pretrained
from daywise.planner.network import PRESETS, Shape, Weights
from daywise.planner.routine import Lesson, Routine
from daywise.planner.scoring import done_on, matches
from daywise.planner.statistics import outcome, statistics

if TYPE_CHECKING:
    from daywise.planner.training import Checkpoint, Example

DAYS_LEARNED = 365
FEWEST_DAYS = 28
_HELD_OUT, _EPOCHS, _KINDS = 28, 20, 16
_HALF_LIFE = 120


class Training(NamedTuple):
    shape: Shape = PRESETS["small"]
    track: Callable[[Sequence[int], str], Iterable[int]] = lambda items, _: items
    resume: "Checkpoint | None" = None
    save: "Callable[[Checkpoint], object]" = len


def lessons_from(history: History, today: int) -> dict[Moment, Lesson]:
    """Every day as it looked at its midnight, and every fourth also from some hour within it."""
    if not history.chosen.any():
        return {}
    days = range(max(history.first_day + 1, today - DAYS_LEARNED), today)
    moments = [
        Moment(day, day * DAY_MINUTES + cut)
        for day in days
        for cut in {0, (day % 4 == 0) * (8 + day % 11) * 60}
    ]
    seen = ((each, statistics(history, each, _KINDS)) for each in moments)
    return {
        moment: Lesson(
            found, outcome(history, moment.day, found), moment.cut, 0.5 ** ((today - moment.day) / _HALF_LIFE)
        )
        for moment, found in seen
        if len(found.kinds)
    }


def examples_from(
    history: History, lessons: dict[Moment, Lesson], routine: Routine, shape: Shape
) -> "list[Example]":
    from daywise.planner.training import example

    return [
        example(
            network.inputs(history, moment, each.statistics, routine.forecast(each.statistics), shape), each
        )
        for moment, each in lessons.items()
    ]


def fit(history: History, today: int, training: Training | None) -> Forecaster:
    """Without `training`, or with too little history for it, only the routine is fitted."""
    lessons, general = lessons_from(history, today), Forecaster.read(None).routine
    recent = range(today - min(_HELD_OUT, len({each.day for each in lessons}) // 4), today)
    earlier = {moment: each for moment, each in lessons.items() if moment.day < recent.start}
    model = Forecaster(general.fitted(list(earlier.values())))
    if (
        training
        and len({moment.day for moment, each in lessons.items() if each.outcome.near.any()}) >= FEWEST_DAYS
    ):
        held_out = {moment: each for moment, each in lessons.items() if moment not in earlier}
        model = model._replace(
            shape=training.shape, weights=_fine_tune(history, earlier, held_out, model.routine, training)
        )
    methods: list[Method] = ["routine", "transformer"] if model.weights else ["routine"]
    return model._replace(
        records={each: _judge(model, history, recent, each) for each in methods} if recent else {}
    )


def starting_weights(shape: Shape) -> Weights:
    """Only the default network comes pre-trained."""
    if shape != PRESETS["small"]:
        return network.initial_weights(shape, seed=0)
    return {name: each for name, each in pretrained().items() if name != "routine"}


def _fine_tune(
    history: History,
    earlier: dict[Moment, Lesson],
    held_out: dict[Moment, Lesson],
    routine: Routine,
    training: Training,
) -> Weights:
    from daywise.planner.training import Checkpoint, train

    weights = starting_weights(training.shape)
    examples, tests = (examples_from(history, each, routine, training.shape) for each in (earlier, held_out))
    epochs = training.track(range(_EPOCHS), "Training the planner")
    return train(
        training.resume or Checkpoint(weights, weights),
        training.shape,
        examples,
        tests,
        epochs,
        training.save,
    )


def _judge(model: Forecaster, history: History, days: range, method: Method) -> Record:
    loss = 0.0
    for day in days:
        found, forecast = model.forecast(history, Moment(day, day * DAY_MINUTES), method)
        loss += float(
            (np.logaddexp(0, forecast.near) - outcome(history, day, found).near * forecast.near).sum()
        )
    # The cutoff and the F1 depend on each other, and twice round settles them.
    record = Record(loss / len(days))
    for _ in range(2):
        trying = model._replace(records={method: record._replace(shift=0)})
        plans = [(trying.plan_blank_day(history, day, method).tasks, done_on(history, day)) for day in days]
        hits = sum(each is not None for planned, real in plans for each in matches(history, planned, real))
        expected, count = (
            sum(each.confidence for planned, _ in plans for each in planned),
            sum(len(each) for each, _ in plans),
        )
        # A few tasks' worth of doubt keeps a quiet month from swinging either figure.
        f1 = (2 * hits + 3) / (count + sum(len(each) for _, each in plans) + 20)
        shift = np.log((hits + 10) / (expected + 10) * (count - expected + 10) / (count - hits + 10))
        record = Record(record.loss, round(f1, 3), round(float(shift), 3))
    return record
