"""What every use case works with: one user's store, and the outside world, passed in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple, Protocol, TypeVar

from daywise.assistant.core.home import Home
from daywise.store.accounts import LOCAL_USER, Account
from daywise.store.store import Store

T = TypeVar("T")


class Progress(Protocol):
    """Wraps long work in a display, as `rich.progress.track` does."""

    def __call__(self, items: Sequence[T], description: str, /) -> Iterable[T]: ...


def no_progress(items: Sequence[T], description: str, /) -> Iterable[T]:
    return items


class Context(NamedTuple):
    store: Store
    home: Home
    environment: Mapping[str, str]
    clock: Callable[[], datetime]
    progress: Progress
    scratch: bool = False
    """A throwaway store is read once, so it keeps no index."""
    hosted: bool = False
    """The person is a guest on this machine: its files, programs and network are not theirs."""
    surface: str = ""
    """Where things are shown, if not at the terminal or to a program. Each has its own "as last shown"."""
    on_change: Callable[[int], object] = id
    """Is told the number of each change set that is made."""

    def for_account(self, account: Account) -> "Context":
        return self._replace(store=Store(self.store.database, account), hosted=account.name != LOCAL_USER)
