"""How well a title model reads titles that it was not trained on."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from daywise.evaluation.titles.examples import Example
from daywise.schedule.language.title_model import KINDS, SILENCING, Guess

Read = Sequence[tuple[Example, Guess]]


def figures(read: Read) -> dict[str, float]:
    by_language = defaultdict(list)
    for example, guess in read:
        if example.kind not in SILENCING:  # They are never ranked against another event.
            by_language[example.language].append((example, guess))
    ordered = {language: _ordered(each) for language, each in by_language.items()}
    found = {"pairs ordered, English": ordered.pop("en")} if "en" in ordered else {}
    silenced: dict[bool, list[bool]] = {True: [], False: []}
    for example, guess in read:
        silenced[example.kind in SILENCING].append(guess.kind in SILENCING)
    return found | {
        "pairs ordered, other languages": fmean(ordered.values()),
        "calibration error": _calibration_error(read),
        "likeliest kind is right": fmean(
            KINDS[np.argmax(guess.chances)] == each.kind for each, guess in read
        ),
        "silenced, of those that should be": fmean(silenced[True]),
        "silenced, of the rest": fmean(silenced[False]),
    }


def _ordered(read: Read) -> float:
    """The share of pairs of a fixed and a flexible title in which the first seems the more fixed."""
    fixed, flexible = ([guess.fixed for each, guess in read if each.fixed == side] for side in (True, False))
    return float(np.greater.outer(fixed, flexible).mean())


def _calibration_error(read: Read) -> float:
    """The mean gap between the stated and the true share of fixed titles, over ten bands of probability."""
    stated, true = np.array([(guess.fixed, each.fixed) for each, guess in read]).T
    return float(np.abs(np.bincount((stated * 10).astype(int), stated - true)).sum() / len(read))
