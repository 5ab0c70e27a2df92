"""Days of the week, as people write them: `sat`, `mon-fri`, `tuesday & thursday`, `weekends`. Monday is 0."""

import re
from collections.abc import Collection
from itertools import groupby

SHORT_NAMES = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_DAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?"
_RUN = rf"\b(?:({_DAY})(?:\s*(?:[-\u2013]|to)\s*({_DAY}))?|week(day|end)s?)\b"
_LIST = re.compile(rf"{_RUN}(?:(?:[\s/&+]|and)+{_RUN})*")
_COMMA_IN_LIST = re.compile(rf"({_RUN})\s*,\s*(?={_RUN})")


def read_weekdays(text: str) -> frozenset[int]:
    """Of text in lower case. Empty unless it names days and nothing else."""
    days = set[int]()
    for first, last, part in re.findall(_RUN, text) if _LIST.fullmatch(text) else ():
        names = {"day": ("mon", "fri"), "end": ("sat", "sun")}.get(part, (first, last or first))
        start, end = (SHORT_NAMES.index(name[:3]) for name in names)
        days.update((start + ahead) % 7 for ahead in range((end - start) % 7 + 1))
    return frozenset(days)


def without_commas(text: str) -> str:
    """So that `sat, sun` stays in one piece when the text around it is cut at its commas."""
    return _COMMA_IN_LIST.sub(r"\1 ", text)


def write_weekdays(days: Collection[int]) -> str:
    runs = (
        [SHORT_NAMES[day] for day in run] for chosen, run in groupby(range(7), days.__contains__) if chosen
    )
    return "/".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else run[0] for run in runs)
