"""How well the ranker's chances have matched this person's choices, and so whether to state them."""

from collections.abc import Sequence
from statistics import fmean

from daywise.schedule.learning import Memory

_FEWEST, _REMEMBERED = 20, 100
_TOLERANCE = 0.1
# A hundred decisions cannot tell 95% from certainty.
_HIGHEST = 95


class TrackRecord:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def note(self, chances: Sequence[float], chosen: int) -> None:
        """`chances` are those from before the choice was learned."""
        best = max(chances)
        excess = round(best - (chances.index(best) == chosen), 3)
        self._memory.put("record", [excess, *self._memory.get("record", [])][:_REMEMBERED])

    def percentages(self, chances: Sequence[float]) -> Sequence[int | None]:
        """None until, over enough decisions, the first option was taken about as often as predicted."""
        record = self._memory.get("record", [])
        if len(record) < _FEWEST or abs(fmean(record)) > _TOLERANCE:
            return [None] * len(chances)
        return [min(round(100 * each), _HIGHEST) for each in chances]
