"""A task as habits see it, and how two tasks relate."""

import math
import re
from collections.abc import Iterator
from datetime import tzinfo
from functools import lru_cache
from typing import Literal, NamedTuple

from daywise.schedule.language.titles import FILLER, read_title
from daywise.schedule.span import MINUTE, wall_clock
from daywise.schedule.task import Task
from daywise.schedule.words import phrases, words

Side = Literal["before", "after"]
Term = tuple[str | int, ...]
"""A literal of the background knowledge, such as `("word", "board")`."""

DAY_MINUTES = 24 * 60
TRAVEL = "trav"
_STEM = 4
# Words for what is only ever done for the sake of something else.
_SERVING = re.compile(
    r"prep|prepar\w+|prepping|rehearse|revise|slides|agenda|notes|debrief\w*|follow|followup|recap|summary|minutes"
    r"|writeup|pack|packing|warm|warmup|cooldown|buffer|setup|vorbereit\w+|nachbereit\w+|protokoll"
)
_EMPTY = FILLER | phrases("from, up, before, after, about")


class Sketch(NamedTuple):
    start: int
    end: int
    """Minutes on the person's own clock, counted from the calendar's first day."""
    category: str
    activity: str
    said: tuple[str, ...]
    """The title's words that mean something."""
    place: str
    people: tuple[str, ...]
    task: Task

    @classmethod
    def of(cls, task: Task, zone: tzinfo) -> "Sketch":
        wall = wall_clock(task.start, zone)
        start = wall.toordinal() * DAY_MINUTES + wall.hour * 60 + wall.minute
        reading, said = read_title(task.title), meaningful(task.title)
        activity = reading.activity if reading.category and not (task.own and _serving(said)) else ""
        return cls(
            start, start + task.length // MINUTE, _spelled(task.category), activity,
            said, _spelled(task.location), tuple(map(_spelled, task.people[:6])), task,
        )  # fmt: skip

    @property
    def minutes(self) -> int:
        return self.end - self.start

    @property
    def own_words(self) -> tuple[str, ...]:
        """Those that say what it is: "Prepare the presentation" is no presentation."""
        if self.is_journey and self.task.own:
            return tuple(word for word in self.said if word in ("back", "home") or word == self.said[0])
        return (_serving(self.said) if self.task.own else ()) or self.said

    @property
    def marks(self) -> tuple[Term, ...]:
        """Each thing by which events of its kind could be known."""
        return _marks(self.activity, self.own_words, self.place, self.people)

    @property
    def tokens(self) -> frozenset[str]:
        """What another task could share with it."""
        return _tokens(self.said, self.place, self.people)

    @property
    def is_journey(self) -> bool:
        return self.activity in ("journey", "train")

    @property
    def serves(self) -> bool:
        return self.is_journey or bool(_serving(self.said))

    @property
    def roles(self) -> set[str]:
        """Every role that it could have, beside one event or another."""
        return {TRAVEL} if self.is_journey else {word[:_STEM] for word in self.said}

    def role_beside(self, event: "Sketch") -> str:
        """What it is to the event, as a stem: `prep` for "Apollo prep" beside "Apollo review"."""
        if self.is_journey:
            return "" if event.is_journey else TRAVEL
        tokens = event.tokens
        own = [word for word in (*_serving(self.said), *self.said) if word not in tokens]
        return own[0][:_STEM] if own else ""

    def gap_to(self, event: "Sketch", side: Side) -> int:
        return event.start - self.end if side == "before" else self.start - event.end


@lru_cache(maxsize=8192)
def meaningful(title: str) -> tuple[str, ...]:
    return tuple(
        dict.fromkeys(word for word in words(title[:200]) if word not in _EMPTY and not word.isdigit())
    )[:8]


@lru_cache(maxsize=8192)
def _serving(said: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(filter(_SERVING.fullmatch, said))


def _spelled(text: str) -> str:
    """Only letters, digits, colons and spaces are left, so it is safe between quotes in a logic program."""
    return " ".join(words(text[:200]))


@lru_cache(maxsize=8192)
def _marks(activity: str, said: tuple[str, ...], place: str, people: tuple[str, ...]) -> tuple[Term, ...]:
    def named() -> Iterator[tuple[str, str]]:
        # Where marks tie, the first wins: a word for the kind of event, and then the last word, which is its head.
        ranked = sorted(said, key=lambda word: (not read_title(word).category, -said.index(word)))
        yield from (("word", word) for word in ranked)
        yield from (("activity", activity), ("place", place), *(("with", each) for each in people))

    return tuple(each for each in named() if each[1])


@lru_cache(maxsize=8192)
def _tokens(said: tuple[str, ...], place: str, people: tuple[str, ...]) -> frozenset[str]:
    return frozenset((*said, *meaningful(place), *(word for each in people for word in meaningful(each)[:1])))


class Stereotype(NamedTuple):
    """A task reduced to what distance is measured on."""

    kind: Term
    """The paper's subtype: the mark or role by which mining knew it."""
    category: str
    subject: tuple[str, ...]
    minutes: int


SAME_CLUSTER = 0.5


def distance(one: Stereotype, other: Stereotype) -> float:
    """From 0 to 1. The kind alone outweighs all the rest."""
    shared, either = len({*one.subject} & {*other.subject}), len({*one.subject, *other.subject})
    return (
        0.55 * (one.kind != other.kind)
        + 0.1 * (one.category != other.category)
        + 0.2 * (1 - shared / either if either else 0)
        + 0.15 * min(abs(math.log2((one.minutes + 5) / (other.minutes + 5))), 1)
    )


def seen_as(sketch: Sketch, kind: Term) -> Stereotype:
    """It is of that kind only if it bears the mark."""
    bears = kind[0] == "role" or kind in sketch.marks
    subject = tuple(word for word in sketch.said if ("word", word) != kind)
    return Stereotype(kind if bears else (), sketch.category, subject, sketch.minutes)
