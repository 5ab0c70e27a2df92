"""Each skill's model, and what it is fitted to. A skill is imported only when its model is asked for."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from daywise import extras
from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core.loop import Model
from daywise.assistant.core.present import Present
from daywise.schedule.span import DAY

if TYPE_CHECKING:
    from daywise.calls.screening import Screening
    from daywise.companions.habits import Habits
    from daywise.conflicts.preferences import Preferences
    from daywise.planner.learner import Planner


def conflict_model(present: Present) -> "Model[Preferences]":
    from daywise.conflicts.preferences import Preferences

    method = present.setting("conflict_method")
    return Model("conflicts", f"conflicts {method} 1", lambda memory: Preferences(memory, method))


def companion_model(timetable: Timetable) -> "Model[Habits]":
    from daywise.assistant.calendar.diary import Extent, history
    from daywise.companions.habits import Habits, Source
    from daywise.companions.mining import Past

    background = timetable.present.context.home.background
    extent = cache(lambda: Extent.of(timetable.shelf, background))
    source = Source(
        lambda: Past.of(history(timetable, timetable.clock.now + 60 * DAY), timetable.clock.zone, timetable.clock.now),
        extent, lambda stamp: extent().has_outgrown(stamp), background,
    )  # fmt: skip
    return Model(
        "companions", "companions 1", lambda memory: Habits(memory, source, timetable.stated["habit"])
    )


def call_model(timetable: Timetable) -> "Model[Screening]":
    from daywise.assistant.skills.calls.observations import source_of
    from daywise.calls.screening import Screening

    source = source_of(timetable)
    return Model("calls", "calls 1", lambda memory: Screening(memory, source, timetable.stated["call rule"]))


def planner_model(timetable: Timetable, train: bool = True) -> "Model[Planner]":
    from daywise.assistant.calendar.diary import Extent
    from daywise.planner.learner import Planner, Source

    train = (
        train and extras.is_installed("planner") and timetable.present.setting("planner_method") != "routine"
    )
    extent = cache(
        lambda: Extent.of(
            timetable.shelf,
            str(train),
            timetable.present.setting("planner_size"),
            timetable.present.setting("title_model"),
        )
    )

    def fit() -> Any:
        from daywise.assistant.skills.planner.training_data import fit_model

        return fit_model(timetable, extent(), train)

    # Training takes a while, and drafts read the latest days whatever the model's age.
    source = Source(fit, extent, lambda stamp: extent().has_outgrown(stamp, patience=4))
    return Model("planner", "planner 1", lambda memory: Planner(memory, source))


MODELS: dict[str, Callable[[Timetable], Model[Any]]] = {
    "conflicts": lambda timetable: conflict_model(timetable.present),
    "companions": companion_model,
    "calls": call_model,
    "planner": planner_model,
}
