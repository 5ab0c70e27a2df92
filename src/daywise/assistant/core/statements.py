"""What the person told Daywise, read once for the length of a use case."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

Statements = defaultdict[str, dict[str, Any]]


class Statement(NamedTuple):
    kind: str
    quotes: Callable[[str, Any], Any] | None = None
    """Given a key and its value, the part that quotes events or diaries. What the person typed is never erased."""
    unquoted: Callable[[Any], Any] = lambda _: None
    """What is left of a value once what it quotes is erased."""
