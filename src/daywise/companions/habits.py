"""The companions skill's learner, and the paper's query engine."""

from collections.abc import Callable, Mapping, Sequence
from statistics import median_low
from typing import TYPE_CHECKING, NamedTuple

from daywise.companions.habit import Distribution, Habit
from daywise.companions.sketch import SAME_CLUSTER, Sketch, Stereotype, distance, meaningful, seen_as
from daywise.schedule.learning import Entry, Learner, Memory
from daywise.schedule.wording import say_count

if TYPE_CHECKING:
    from daywise.companions.logic import Logic
    from daywise.companions.mining import Past

LEAST_PROBABILITY = 0.5
_NEAREST = 0.05
_EDITS_REMEMBERED = 3


class Feedback(NamedTuple):
    """What the person did with one suggestion. No minutes means that they dismissed it."""

    habit: str
    title: str
    minutes: int | None = None
    gap: int | None = None
    """Only if they chose another time."""


class Candidate(NamedTuple):
    habit: Habit
    probability: float


class Habits(Learner):
    def __init__(
        self,
        memory: Memory,
        past: Callable[[], "Past"],
        background: str = "",
        stated: Mapping[str, Habit | None] | None = None,
    ) -> None:
        """`stated` holds, by id, None for a habit that is switched off and the habit itself if it is pinned."""
        self._memory, self._past, self._background, self._stated = memory, past, background, stated or {}
        self._logic: Logic | None = None

    @property
    def logic(self) -> "Logic":
        from daywise.companions.logic import Logic

        self._logic = self._logic or Logic(self._background)
        return self._logic

    def all(self) -> list[Candidate]:
        pinned = filter(None, self._stated.values())
        habits = {each.id: each for each in (*map(Habit.read, self._memory.get("habits", [])), *pinned)}
        self._memory.fetch(f"feedback|{each}" for each in habits)
        return [self._with_feedback(each) for each in habits.values()]

    def _with_feedback(self, habit: Habit) -> Candidate:
        told = self._memory.get(f"feedback|{habit.id}", {"yes": 0, "no": 0, "minutes": [], "gaps": []})
        # Saying no to its face counts for more than leaving a block out.
        probability = (habit.kept + told["yes"] + 1) / (habit.events + told["yes"] + 2 * told["no"] + 2)
        gap = median_low(told["gaps"]) if told["gaps"] else habit.timing.gap
        minutes = median_low(told["minutes"] or [habit.minutes])
        return Candidate(habit._replace(minutes=minutes, timing=habit.timing._replace(gap=gap)), probability)

    def predict(self, events: Sequence[Sketch]) -> list[list[Candidate]]:
        """For each event, the best candidate from each group of near-identical ones. Often there is none."""
        if not (habits := self.all()) or not events:
            return [[] for _ in events]
        from daywise.companions.logic import facts_of

        distributions = list(map(Distribution.read, self._memory.get("distributions", [])))
        # The logic engine is spared the events that a glance rules out.
        plain = [{each for each in one.habit.conditions if each[0] in ("word", "place")} for one in habits]
        likely = [each for each in events if self._background or any(one <= set(each.marks) for one in plain)]
        literals = dict(zip(map(id, likely), self.logic.literals(list(map(facts_of, likely))), strict=True))
        answers = []
        for event in events:
            groups: dict[tuple[str, str], list[Candidate]] = {}
            for each in habits if id(event) in literals else ():
                if (
                    literals[id(event)].issuperset(each.habit.conditions)
                    and each.habit.role not in event.roles
                ):
                    groups.setdefault((each.habit.side, each.habit.role), []).append(each)
            best = (
                max(
                    group,
                    key=lambda each: (len(each.habit.conditions), rating(event, each.habit, distributions)),
                )
                for group in groups.values()
            )
            answers.append([each for each in best if self.is_offered(each)])
        return answers

    def is_offered(self, candidate: Candidate) -> bool:
        return bool(self._stated.get(candidate.habit.id, candidate.probability >= LEAST_PROBABILITY))

    def learn(self, entry: Entry) -> Sequence[str]:
        feedback = entry.read(Feedback)
        told = self._memory.get(f"feedback|{feedback.habit}", {"yes": 0, "no": 0, "minutes": [], "gaps": []})
        told["yes" if feedback.minutes else "no"] += 1
        edited = entry.stimulus == "overruled" and feedback.minutes is not None
        if edited:
            told["minutes"] = [*told["minutes"], feedback.minutes][-_EDITS_REMEMBERED:]
            if feedback.gap is not None:
                told["gaps"] = [*told["gaps"], feedback.gap][-_EDITS_REMEMBERED:]
        self._memory.put(f"feedback|{feedback.habit}", told)
        return ["probability", *["length and gap"] * edited]

    def refit(self, entries: Sequence[Entry]) -> str:
        from daywise.companions.construction import construct

        past = self._past()
        theory = construct(past, self.logic)
        self._memory.put("habits", theory.habits)
        self._memory.put("distributions", theory.distributions)
        return f"found {say_count(len(theory.habits), 'habit')} in {say_count(len(past.sketches), 'event')}"


def rating(event: Sketch, habit: Habit, distributions: Sequence[Distribution]) -> float:
    """Over the distributions for events like this one, the nearest stereotype's probability by its distance."""
    subject = meaningful(habit.naming.title_for(event.task))
    candidate = Stereotype(("role", habit.role), habit.category.casefold(), subject, habit.minutes)
    total = 0.0
    for given, side, outcomes in distributions:
        if side == habit.side and distance(seen_as(event, given.kind), given) < SAME_CLUSTER:
            nearest, probability = min(outcomes, key=lambda each: distance(each[0], candidate))
            total += probability / max(distance(nearest, candidate), _NEAREST)
    return total
