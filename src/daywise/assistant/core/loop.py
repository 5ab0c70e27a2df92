"""The learning loop. Pending work is derived from the journal, so every job is a "catch up" that is safe to repeat."""

import time
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar, cast

from daywise.assistant.core.present import Present
from daywise.assistant.core.refits import Refits
from daywise.errors import Do, Message
from daywise.schedule.learning import Learner, Memory
from daywise.store.store import Store

L = TypeVar("L", bound=Learner, covariant=True)
# A command learns for this long at most; a longer backlog is left to `learn` and `serve`.
SECONDS_INLINE = 0.5
_ENTRIES_A_COMMIT = 200
_FITTED_TO = "stamp"


class Model(NamedTuple, Generic[L]):
    skill: str
    name: str
    """Give it a new number whenever its rows change their meaning, and it is learned afresh."""
    make: Callable[[Memory], L]
    refits: Refits = Refits()


def memory_of(store: Store, model: Model[Any]) -> Memory:
    readers = [each.models.reader(model.name) for each in (store.inherits, store) if each]
    return Memory(lambda keys: {key: value for read in readers for key, value in read(keys).items()})


def learner(present: Present, model: Model[L]) -> L:
    """Ready to predict, with the latest decisions learned. One is made for each use case."""
    if model.name not in present.learners:
        if _is_behind(present.store, model):
            catch_up(present.store, model, SECONDS_INLINE)
            if _is_behind(present.store, model):
                present.warnings.append(Message("Some decisions are still to be learned.", Do("learn")))
        present.learners[model.name] = model.make(memory_of(present.store, model))
    return cast("L", present.learners[model.name])


def fitted(present: Present, model: Model[L], wait: bool, hurry: bool = False) -> L:
    """Like `learner`, after any refit for which the person would `wait`, or which is too quick to notice."""
    refits = model.refits
    if refits.extent and (wait or refits.in_passing) and (wait or refits.extent().size <= refits.in_passing):
        learner(present, model)
        if refit(present.store, model, hurry or refits.extent().size > refits.while_waiting):
            del present.learners[model.name]
    return learner(present, model)


def is_due(store: Store, model: Model[Any], hurry: bool = False) -> bool:
    memory = memory_of(store, model)
    return model.refits.is_due(memory.get(_FITTED_TO), model.make(memory).asks_for_refit(), hurry)


def _is_behind(store: Store, model: Model[Any]) -> bool:
    return bool(
        store.journal.after(model.skill, store.models.progress(model.name, model.skill).position, limit=1)
    )


def catch_up(store: Store, model: Model[Any], seconds: float = float("inf")) -> int:
    """Run a learning episode for each new entry, and say how many."""
    deadline, learned = time.monotonic() + seconds, 0
    while time.monotonic() < deadline:
        with store.writing():
            was = store.models.progress(model.name, model.skill)
            entries = store.journal.after(model.skill, was.position, _ENTRIES_A_COMMIT)
            if not entries:
                break
            memory = memory_of(store, model)
            pupil = model.make(memory)
            for entry in entries:
                memory.put(episode_key(entry.position), list(pupil.learn(entry)))
                learned += 1
                if time.monotonic() > deadline:
                    break
            store.models.commit(model.name, was, entry.position, memory.changed)
    return learned


def refit(store: Store, model: Model[Any], hurry: bool = False) -> str:
    """The heavy part, if it is due. It holds no lock meanwhile, and is dropped if the model has moved on."""
    memory = memory_of(store, model)
    was, pupil = store.models.progress(model.name, model.skill), model.make(memory)
    if not is_due(store, model, hurry):
        return ""
    if model.refits.extent:
        memory.put(_FITTED_TO, model.refits.extent())
    try:
        done: str = pupil.refit(
            [each for each in store.journal.after(model.skill) if each.position <= was.position]
        )
    except (LookupError, TypeError):
        if store.models.progress(model.name, model.skill) == was:
            raise
        return ""
    memory.put(episode_key(was.position), [*memory.get(episode_key(was.position), [])[:4], done])
    with store.writing():
        if store.models.progress(model.name, model.skill) != was:
            return ""
        store.models.commit(model.name, was, was.position, memory.changed)
    return done


def episode_key(position: int) -> str:
    return f"episode|{position}"


def unlearn(store: Store, erased: dict[str, int]) -> None:
    """Call it in the transaction that erased the entries. What is left is learned again by the next catch-up."""
    for skill, position in erased.items():
        store.models.rewind(skill, position)
