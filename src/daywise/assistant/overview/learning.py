"""Use cases about learning itself: what was learned, forgetting, and catching up."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from daywise.assistant.core import loop
from daywise.assistant.core.context import Context
from daywise.assistant.core.shelf import Shelf
from daywise.assistant.core.skill import SKILLS, skill, skills
from daywise.errors import NotFound, See
from daywise.schedule.learning import Stimulus

_SECONDS_RELEARNING = 3  # Enough for some 2,000 decisions; `learn` and `serve` do the rest.


class Episode(NamedTuple):
    id: int
    made: datetime
    skill: str
    stimulus: Stimulus
    summary: str
    source: str
    components: list[str]
    """What learning the stimulus set off."""


class Learned(NamedTuple):
    skill: str
    entries: int
    refit: str


class Lessons(NamedTuple):
    sentences: list[str]
    episodes: list[Episode]
    """Latest first."""
    refit_due: bool


def lessons(shelf: Shelf, most: int, before: int | None = None, arrivals: bool = True) -> Lessons:
    sentences, episodes, refit_due = list[str](), list[Episode](), False
    for name, one in skills().items():
        sentences += one.insights(shelf)
        model, entries = one.model(shelf), shelf.store.journal.latest(name, most, before, arrivals)
        memory = loop.memory_of(shelf.store, model)
        memory.fetch(loop.episode_key(each.position) for each in entries)
        for each in entries:
            components = memory.get(loop.episode_key(each.position), [])
            episodes.append(
                Episode(each.position, each.made, name, each.stimulus, *one.describe(each), components)
            )
        refit_due |= model.make(memory).asks_for_refit()
    return Lessons(sentences, sorted(episodes, reverse=True)[:most], refit_due)


class Studies:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store

    def learn(self, rebuild: bool = False, skills: Sequence[str] | None = None) -> list[Learned]:
        """Run all pending learning, the heavy kind too. `rebuild` starts again from the journal."""
        shelf, names = Shelf.of(self._context), list(SKILLS if skills is None else skills)
        if rebuild:
            with self._store.writing():
                loop.unlearn(self._store, dict.fromkeys(names, 0))
        models = [skill(each).model(shelf) for each in names]
        return [
            Learned(each.skill, loop.catch_up(self._store, each), loop.refit(self._store, each))
            for each in models
        ]

    def forget(self, decisions: Sequence[int] | None) -> None:
        """Erase these decisions, or with None every one, and learn again from the rest. No calendar changes."""
        from daywise.assistant.core.erasure import erasing

        journal = self._store.journal
        with erasing(self._context) as shelf:
            for position in sorted(set(decisions or ()), reverse=True):
                if not (0 < position < 2**62 and (erased := journal.forget(position))):
                    raise NotFound(f"There is no decision {position}.", See("decisions"))
                loop.unlearn(shelf.store, erased)
            if decisions is None:
                loop.unlearn(shelf.store, journal.forget_all())
        for each in skills().values():
            loop.catch_up(shelf.store, each.model(shelf), _SECONDS_RELEARNING)
