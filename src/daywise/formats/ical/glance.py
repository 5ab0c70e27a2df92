"""A few facts about a stored series, found without a parser, which takes longer to import than `agenda` to run."""

import re
from typing import NamedTuple

_EVENT = "BEGIN:VEVENT"
_ORIGINAL = re.compile(r"^RECURRENCE-ID(.*):(\w+)$", re.M)
_START = re.compile(r"^DTSTART(.*):(\w+)$", re.M)
_SEQUENCE = re.compile(r"^SEQUENCE:(\d{1,9})$", re.M)
_MODIFIED = re.compile(r"^LAST-MODIFIED:(\w+)$", re.M)


class Revision(NamedTuple):
    sequence: int
    modified: str

    @classmethod
    def of(cls, text: str) -> "Revision":
        return cls(
            max(map(int, _SEQUENCE.findall(text)), default=0), max(_MODIFIED.findall(text), default="")
        )

    def follows(self, other: "Revision") -> bool:
        return self > other if self.modified and other.modified else self.sequence > other.sequence


def is_whole(text: str) -> bool:
    """Whether it is more than some occurrences of a series that is kept elsewhere."""
    return text.count(_EVENT) > text.count("\nRECURRENCE-ID")


def count_moves(text: str) -> int:
    """Occurrences that start at another time than their rule says. Times on different clocks are not compared."""
    pairs = ((_ORIGINAL.search(each), _START.search(each)) for each in text.split(_EVENT))
    return sum(1 for old, new in pairs if old and new and old[1] == new[1] and old[2] != new[2])
