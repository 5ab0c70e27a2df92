"""Use cases about learning itself: what was learned, stated rules, forgetting, and catching up."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core import loop
from daywise.assistant.core.change_set import changing
from daywise.assistant.core.context import Context
from daywise.assistant.core.statements import Statements
from daywise.assistant.models import MODELS, conflict_model
from daywise.assistant.skills.conflicts.rule_reach import StatedRule, with_reach
from daywise.companions.habits import Feedback
from daywise.conflicts.case import Decision
from daywise.conflicts.insights import say_decision, tendencies
from daywise.conflicts.logit import Logit
from daywise.conflicts.stated_rules import Rule
from daywise.errors import BadInput, Check, NotFound, See
from daywise.planner.learner import Answer
from daywise.schedule.learning import Entry, Stimulus
from daywise.schedule.span import local_day
from daywise.schedule.wording import say_count, say_day

ACCEPTANCE_WINDOW = 20
_DECISIONS_READ = 1_000
_SECONDS_RELEARNING = 3  # Enough for some 2,000 decisions; `learn` and `serve` do the rest.


class Episode(NamedTuple):
    id: int
    made: datetime
    skill: str
    stimulus: Stimulus
    summary: str
    source: str
    components: list[str]
    """What learning the stimulus set off."""


class Acceptance(NamedTuple):
    made: datetime
    rate: float
    """How often the first fix was taken, over the decisions up to then."""


class Insights(NamedTuple):
    sentences: list[str]
    rules: list[StatedRule]
    acceptance: list[Acceptance]
    episodes: list[Episode]
    """Latest first."""
    refit_due: bool


class Learned(NamedTuple):
    skill: str
    entries: int
    refit: str


class Learning:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store

    def insights(self, episodes: int = 50) -> Insights:
        timetable = Timetable.of(self._context)
        preferences = loop.learner(timetable.present, conflict_model(timetable.present))
        entries = self._store.journal.decisions("conflicts", _DECISIONS_READ)
        sentences = tendencies([Decision.read(each.body) for each in entries])
        changes = preferences.ranker.changes if isinstance(preferences.ranker, Logit) else []
        sentences += [
            f"You have chosen differently since {say_day(local_day(each.made, timetable.clock.zone))}, "
            "so older decisions count less."
            for each in entries
            if each.position in changes[-1:]
        ]
        offered = [each for each in entries if each.stimulus != "recovered"]
        taken = [each.stimulus == "accepted" for each in offered]
        curve = [
            Acceptance(each.made, fmean(taken[max(at - ACCEPTANCE_WINDOW, 0) : at]))
            for at, each in enumerate(offered, 1)
        ]
        return Insights(
            sentences, self.rules(), curve, self._episodes(timetable, episodes), preferences.needs_refit()
        )

    def _episodes(self, timetable: Timetable, most: int) -> list[Episode]:
        found = []
        for skill, model in MODELS.items():
            entries, memory = (
                self._store.journal.latest(skill, most),
                loop.memory_of(timetable.store, model(timetable)),
            )
            memory.fetch(loop.episode_key(each.position) for each in entries)
            found += [
                Episode(
                    each.position,
                    each.made,
                    skill,
                    each.stimulus,
                    *_describe(each),
                    memory.get(loop.episode_key(each.position), []),
                )
                for each in entries
            ]
        return sorted(found, reverse=True)[:most]

    def learn(self, rebuild: bool = False, skills: Sequence[str] = tuple(MODELS)) -> list[Learned]:
        """Run all pending learning, the heavy kind too. `rebuild` starts again from the journal."""
        timetable = Timetable.of(self._context)
        if rebuild:
            with self._store.writing():
                loop.unlearn(timetable.store, dict.fromkeys(skills, 0))
        models = [MODELS[each](timetable) for each in skills]
        return [
            Learned(each.skill, loop.catch_up(timetable.store, each), loop.refit(timetable.store, each))
            for each in models
        ]

    def forget(self, decisions: Sequence[int] | None) -> None:
        """Erase these decisions, or with None every one, and learn again from the rest. No calendar changes."""
        from daywise.assistant.core.erasure import erasing

        journal = self._store.journal
        with erasing(self._context) as timetable:
            for position in sorted(set(decisions or ()), reverse=True):
                if not (0 < position < 2**62 and (erased := journal.forget(position))):
                    raise NotFound(f"There is no decision {position}.", See("decisions"))
                loop.unlearn(timetable.store, erased)
            if decisions is None:
                loop.unlearn(timetable.store, journal.forget_all())
        for model in MODELS.values():
            loop.catch_up(timetable.store, model(timetable), _SECONDS_RELEARNING)

    def rules(self) -> list[StatedRule]:
        """Each with the events that it matches."""
        timetable = Timetable.of(self._context)
        return with_reach(timetable, _stated_rules(timetable.stated))

    def add_rule(self, text: str) -> StatedRule:
        """Such as "Family outranks Gym" or "never shorten Therapy". The answer says what it matches."""
        rule = Rule.parse(text)
        with changing(self._context) as change:
            change.summary = f"Add the rule: {rule}"
            for name, each in _stated_rules(change.stated).items():
                if each.id == rule.id != name:
                    change.state("rule", name, None)
            change.state("rule", rule.id, rule)
        return with_reach(Timetable.of(self._context), {rule.id: rule})[0]

    def remove_rule(self, rule: str) -> None:
        """By its id or its words."""
        with changing(self._context) as change:
            stated = _stated_rules(change.stated)
            names = [rule] if rule in stated else []
            with suppress(BadInput):
                names = names or [name for name, each in stated.items() if each.id == Rule.parse(rule).id]
            if not names:
                raise NotFound("There is no rule with that id.", Check("rules", rule))
            change.summary = f"Remove the rule: {stated[names[0]]}"
            for name in names:
                change.state("rule", name, None)


def _stated_rules(stated: Statements) -> dict[str, Rule]:
    return {name: Rule(*each).as_meant() for name, each in stated["rule"].items()}


def _describe(entry: Entry) -> tuple[str, str]:
    if entry.skill == "planner":
        answer = Answer(*entry.body)
        return f"{'Left out' if answer.taken_at is None else 'Planned'} {answer.title}", "chosen"
    if entry.skill == "calls":
        return entry.body[0], "chosen"
    if entry.skill == "companions":
        feedback = Feedback(*entry.body)
        return f"{'Added' if feedback.minutes else 'Dismissed'} {feedback.title}", "chosen"
    if entry.stimulus == "added":
        return f"{say_count(sum(count for _, count in entry.body), 'event')} added", "calendar"
    decision = Decision.read(entry.body)
    return say_decision(decision), decision.source
