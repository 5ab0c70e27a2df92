"""What the person did before in conflicts like this one: the evidence that reasons cite."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from daywise.conflicts.case import Case, Decision, Option
from daywise.schedule.learning import Entry, Memory
from daywise.schedule.words import plain

PAST_TENSE = {"keep": "kept", "shorten": "shortened", "move": "moved", "drop": "dropped"}
FEWEST_FOR_A_HABIT = 3
_REMEMBERED = 5
_FADING = 0.6
# One decision made in Daywise is enough to repeat; one only inferred from a calendar is not.
_ENOUGH = 0.45


class Evidence(NamedTuple):
    reason: str
    decisions: tuple[int, ...] = ()
    """Positions in the journal."""


class Precedent(NamedTuple):
    position: int
    option: Option
    weight: float


def clash_key(first: str, second: str, temporal_class: str) -> str:
    return f"clash|{plain(first)[:200]}|{plain(second)[:200]}|{temporal_class}"


class Precedents:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def learn(self, entry: Entry) -> None:
        decision = entry.read(Decision)
        self._note(_key(decision.case), [entry.position, decision.option, decision.weight])
        for at, effect in enumerate(decision.option):
            for key, _ in _subjects(decision.case, at):
                self._note(key, [entry.position, effect.verb])

    def _note(self, key: str, value: list[object]) -> None:
        self._memory.put(key, [value, *self._memory.get(key, [])][:_REMEMBERED])

    def keys(self, case: Case) -> list[str]:
        return [_key(case), *(key for at in (0, 1) for key, _ in _subjects(case, at))]

    def of_clash(self, key: str) -> list[Precedent]:
        """Latest first."""
        return [
            Precedent(at, Option.read(option), weight) for at, option, weight in self._memory.get(key, [])
        ]

    def usually_kept(self, key: str) -> bool:
        """Whether both were kept in most of the last decisions about this very clash, and often enough."""
        kept = sum(all(effect.verb == "keep" for effect in each.option) for each in self.of_clash(key))
        return kept >= FEWEST_FOR_A_HABIT

    def has_dropped(self, title: str) -> bool:
        return any(verb == "drop" for _, verb in self._memory.get(_title_key(title), []))

    def usual(self, case: Case) -> int | None:
        """The option that the person has lately taken for this very clash."""
        votes: Counter[int] = Counter()
        for age, each in enumerate(self.of_clash(_key(case))):
            if (option := _nearest(case.options, each.option)) is not None:
                votes[option] += each.weight * _FADING**age  # type: ignore[assignment]
        return next((option for option, weight in votes.most_common(1) if weight >= _ENOUGH), None)

    def evidence(self, case: Case) -> list[Evidence | None]:
        """For each option, the closest precedent that speaks for it, or else one that speaks against it."""
        same_clash = self.of_clash(_key(case))
        taken = [_nearest(case.options, each.option) for each in same_clash]
        found: list[Evidence | None] = []
        for number, option in enumerate(case.options):
            cited = tuple(each.position for each, was in zip(same_clash, taken, strict=True) if was == number)
            if cited:
                found.append(
                    Evidence(f"you chose this {_how_often(len(cited), len(same_clash))} these clashed", cited)
                )
            else:
                found.append(self._of_the_events(case, option))
        return found

    def _of_the_events(self, case: Case, option: Option) -> Evidence | None:
        changed_first = sorted((0, 1), key=lambda at: option[at].verb == "keep")
        against = None
        for subjects in zip(*(_subjects(case, at) for at in changed_first), strict=True):
            for at, (key, subject) in zip(changed_first, subjects, strict=True):
                history, verb = self._memory.get(key, []), option[at].verb
                cited = tuple(position for position, was in history if was == verb)
                if cited and (verb != "keep" or not against):
                    return Evidence(
                        f"you {PAST_TENSE[verb]} {subject} {_how_often(len(cited), len(history))}", cited
                    )
                if history and verb != "keep" and not against:
                    usual = Counter(was for _, was in history).most_common(1)[0][0]
                    instead = tuple(position for position, was in history if was == usual)
                    how_often = _how_often(len(instead), len(history))
                    against = Evidence(f"though you {PAST_TENSE[usual]} {subject} {how_often}", instead)
            if against:
                break
        return against


def _key(case: Case) -> str:
    return clash_key(case.first.title, case.second.title, case.temporal_class)


def _title_key(title: str) -> str:
    return f"title|{plain(title)}"


def _subjects(case: Case, at: int) -> Iterator[tuple[str, str]]:
    side = case.sides[at]
    yield _title_key(side.title), side.title
    yield (
        f"category|{side.profile.category}",
        f"{side.profile.category} events".replace("other ", "uncategorised "),
    )


def _how_often(times: int, out_of: int) -> str:
    if times == out_of:
        return "the last time" if times == 1 else f"the last {times} times"
    return f"{times} of the last {out_of} times"


def _nearest(options: Sequence[Option], taken: Option) -> int | None:
    """The same kind of change, with the closest times."""

    def distance(at: int) -> int:
        return sum(
            abs(a.start - b.start) + abs(a.end - b.end) for a, b in zip(options[at], taken, strict=True)
        )

    def kind(option: Option) -> list[object]:
        return [(each.move, each.changes_day) for each in option]

    return min(
        (at for at, each in enumerate(options) if kind(each) == kind(taken)), key=distance, default=None
    )
