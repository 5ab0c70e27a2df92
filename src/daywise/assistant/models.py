"""Each skill's model, and what it is fitted to. A skill is imported only when its model is asked for."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from daywise import extras
from daywise.assistant.loop import Model
from daywise.assistant.snapshot import Snapshot
from daywise.schedule.span import DAY

if TYPE_CHECKING:
    from daywise.calls.screening import Screening
    from daywise.companions.habits import Habits
    from daywise.conflicts.preferences import Preferences
    from daywise.planner.learner import Planner


def conflict_model(snapshot: Snapshot) -> "Model[Preferences]":
    from daywise.conflicts.preferences import Preferences

    method = snapshot.setting("conflict_method")
    return Model("conflicts", f"conflicts {method} 1", lambda memory: Preferences(memory, method))


def companion_model(snapshot: Snapshot) -> "Model[Habits]":
    from daywise.assistant.diary import Extent, history
    from daywise.companions.habits import Habits, Source
    from daywise.companions.mining import Past

    background = snapshot.context.home.background
    extent = cache(lambda: Extent.of(snapshot, background))
    source = Source(
        lambda: Past.of(history(snapshot, snapshot.now + 60 * DAY), snapshot.zone, snapshot.now),
        extent, lambda stamp: extent().has_outgrown(stamp), background,
    )  # fmt: skip
    return Model(
        "companions", "companions 1", lambda memory: Habits(memory, source, snapshot.stated["habit"])
    )


def call_model(snapshot: Snapshot) -> "Model[Screening]":
    from daywise.assistant.call_history import source_of
    from daywise.calls.screening import Screening

    source = source_of(snapshot)
    return Model("calls", "calls 1", lambda memory: Screening(memory, source, snapshot.stated["call rule"]))


def planner_model(snapshot: Snapshot, train: bool = True) -> "Model[Planner]":
    from daywise.assistant.diary import Extent
    from daywise.planner.learner import Planner, Source

    train = train and extras.is_installed("planner") and snapshot.setting("planner_method") != "routine"
    extent = cache(
        lambda: Extent.of(
            snapshot, str(train), snapshot.setting("planner_size"), snapshot.setting("title_model")
        )
    )

    def fit() -> Any:
        from daywise.assistant.plan_history import fit_model

        return fit_model(snapshot, extent(), train)

    # Training takes a while, and drafts read the latest days whatever the model's age.
    source = Source(fit, extent, lambda stamp: extent().has_outgrown(stamp, patience=4))
    return Model("planner", "planner 1", lambda memory: Planner(memory, source))


MODELS: dict[str, Callable[[Snapshot], Model[Any]]] = {
    "conflicts": conflict_model,
    "companions": companion_model,
    "calls": call_model,
    "planner": planner_model,
}
