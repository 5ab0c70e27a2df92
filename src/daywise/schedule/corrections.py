"""The person's own word on what Daywise guessed about an event, a series, a title or a calendar."""

from collections.abc import Mapping
from typing import Literal, get_args

from typing_extensions import TypedDict

from daywise.schedule.ids import split_occurrence_id
from daywise.schedule.language.title_model import guess, similarity
from daywise.schedule.language.titles import FILLER
from daywise.schedule.occurrence import Commitment, Kind
from daywise.schedule.remembering import remembered
from daywise.schedule.words import plain, words

Reach = Literal["occurrence", "series", "title", "calendar"]
"""Narrowest first."""
_WIDEST_FIRST: tuple[Reach, ...] = get_args(Reach)[::-1]
_SIMILAR = 0.6
_CLEARLY_FIXED = 0.8


class Correction(TypedDict, total=False):
    category: str
    activity: str
    subject: str
    host: str
    participants: list[str]
    periodicity: str
    important: bool
    rigid: bool
    going: bool
    mine: bool
    commitment: Commitment
    kind: Kind
    remote: bool
    on_the_move: bool
    separate: bool


def correction_key(reach: Reach, occurrence_id: str, title: str, calendar: str) -> str:
    if reach in ("title", "calendar"):
        return f"title:{plain(title)}" if reach == "title" else f"calendar:{calendar}"
    return f"{reach}:{split_occurrence_id(occurrence_id)[0] if reach == 'series' else occurrence_id}"


class Corrections:
    def __init__(self, stated: Mapping[str, Correction]) -> None:
        self._stated = stated
        self._rigid_by_word: dict[str, list[tuple[str, bool]]] = {}
        for key, told in stated.items():
            reach, _, title = key.partition(":")
            if reach == "title" and "rigid" in told:
                for word in _telling(title):
                    self._rigid_by_word.setdefault(word, []).append((title, told["rigid"]))

    def of(self, occurrence_id: str, title: str, calendar: str = "") -> Correction:
        """All that applies to one occurrence. The narrowest statement wins."""
        merged = Correction()
        if self._stated:
            for reach in _WIDEST_FIRST:
                merged.update(self._stated.get(correction_key(reach, occurrence_id, title, calendar), {}))
        return merged

    @remembered
    def rigid_alike(self, title: str) -> bool | None:
        """What was said of the most similar title, if any is similar. Nothing that silences an event carries."""
        related = {each for word in _telling(title) for each in self._rigid_by_word.get(word, ())}
        likeness, rigid = max(
            (
                (similarity(title, other), rigid)
                for other, rigid in related
                if rigid or _may_free(other, title)
            ),
            default=(0, False),
        )
        return rigid if likeness >= _SIMILAR else None


def _may_free(said_of: str, title: str) -> bool:
    """One piano lesson speaks for another. "Tennis" says nothing of "Tennis match", nor "Book flight" of "Flight"."""
    if guess(title).fixed < _CLEARLY_FIXED:
        return True
    return guess(said_of).fixed >= _CLEARLY_FIXED and len(_telling(said_of) & _telling(title)) > 1


def _telling(title: str) -> set[str]:
    return {word for word in words(title) if word not in FILLER and not word.isdigit()}
