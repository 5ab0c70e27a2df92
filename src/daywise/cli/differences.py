"""How two versions of an event differ, as rows of a table."""

from collections.abc import Sequence
from datetime import date
from itertools import takewhile

from daywise.schedule.wording import say_day

_WIDTH = 44


def difference_row(
    what: str, occurrence: date | None, *sides: str, following: bool = False
) -> tuple[str, ...]:
    which = f" {'from' if following else 'on'} {say_day(occurrence)}" if occurrence else ""
    return (what + which, *(each or "none" for each in _excerpts(sides)))


def _excerpts(texts: Sequence[str]) -> list[str]:
    """Long texts are shown from just before where they part."""
    lines = [" ".join(each.split()) for each in texts]
    alike = sum(1 for _ in takewhile(lambda letters: len(set(letters)) == 1, zip(*lines, strict=False)))
    if alike > _WIDTH // 2 and max(map(len, lines)) > _WIDTH:
        lines = ["…" + each[alike - _WIDTH // 4 :] for each in lines]
    return [each if len(each) <= _WIDTH else each[: _WIDTH - 1] + "…" for each in lines]
