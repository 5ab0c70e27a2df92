"""What the skills' learners share: the journal's entries, a memory, and three verbs."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from daywise.schedule.codec import decode

T = TypeVar("T")
Stimulus = Literal["added", "accepted", "overruled", "recovered"]
"""Events arrived; the first suggestion was taken; the person chose otherwise; an old decision was found."""


class Entry(NamedTuple):
    """One thing to learn from. It holds inputs and choices, never features or sentences."""

    position: int
    skill: str
    stimulus: Stimulus
    made: datetime
    body: object
    """One of its skill's records, or the JSON of one, which is decoded only when it is read."""

    def read(self, kind: type[T]) -> T:
        return self.body if isinstance(self.body, kind) else decode(kind, self.body)


class Memory:
    """A model as JSON values by key. Only those asked for are read, so a long history costs a command nothing."""

    def __init__(self, read: Callable[[list[str]], Mapping[str, Any]] = lambda keys: {}) -> None:
        self._read = read
        self._values: dict[str, Any] = {}
        self.changed: dict[str, Any] = {}

    def fetch(self, keys: Iterable[str]) -> None:
        """Read many at once, ahead of `get`."""
        if missing := [key for key in keys if key not in self._values]:
            self._values.update(dict.fromkeys(missing))
            self._values.update(self._read(missing))

    def many(self, keys: list[str]) -> Mapping[str, Any]:
        """At least these keys, with None for those that are absent."""
        self.fetch(keys)
        return self._values

    def get(self, key: str, default: Any = None) -> Any:
        if key not in self._values:
            self.fetch([key])
        value = self._values[key]
        return default if value is None else value

    def put(self, key: str, value: Any) -> None:
        """Also after changing a value in place. None removes it."""
        self._values[key] = self.changed[key] = value


class Learner(Protocol):
    """Predicting is each skill's own verb, and changes nothing."""

    def learn(self, entry: Entry) -> Sequence[str]:
        """Quick enough for any command. Returns the components that the stimulus set off."""

    def asks_for_refit(self) -> bool:
        """Whether an entry has shown that the heavy part is needed now, as a change of mind does."""
        return False

    def refit(self, entries: Sequence[Entry]) -> str:
        """The heavy part, given all that was learned so far. Says what it did."""
