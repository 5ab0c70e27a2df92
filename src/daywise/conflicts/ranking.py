"""Putting the feasible fixes in order: stated rules first, then what was learned."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from daywise.conflicts.case import Case
from daywise.conflicts.conflict import Conflict, Fix, class_of
from daywise.conflicts.disruption import PER_E_FOLD, disruption
from daywise.conflicts.fixes import Fixer
from daywise.conflicts.precedents import Evidence, clash_key
from daywise.conflicts.preferences import Preferences
from daywise.conflicts.stated_rules import Rules
from daywise.conflicts.strategy import DROP, KEEP
from daywise.schedule.change import Change
from daywise.schedule.clash import Clash
from daywise.schedule.span import MINUTE, Span

# Small enough to come last, without claiming that it cannot happen.
_AGAINST_A_RULE = 1e-9


class Ranking(NamedTuple):
    fixes: list[Fix]
    keep_both: float
    """The chance that the person takes none of them."""
    usually_kept: bool


def rank(clash: Clash, fixer: Fixer, preferences: Preferences, rules: Rules) -> Ranking:
    feasible = fixer.fixes(clash, _as_before(clash, preferences))
    fixes = [each for each in feasible if not any(map(rules.forbidding, each.changes))] or feasible
    case = Case.of(clash, [each.changes for each in fixes], fixer)
    *chances, keep_both = preferences.predict(case)
    broken = [rules.broken_by(clash, each.changes) for each in fixes]
    if not all(broken):
        least = min(chance for chance, rule in zip(chances, broken, strict=True) if not rule)
        chances = [
            least * _AGAINST_A_RULE * (1 + each) if rule else each
            for each, rule in zip(chances, broken, strict=True)
        ]
    smallest, upheld = min((disruption(each.changes) for each in fixes), default=0), rules.ranking(clash)
    ranked = []
    for fix, chance, rule, evidence in zip(
        fixes, chances, broken, preferences.precedents.evidence(case), strict=False
    ):
        if rule:
            evidence = Evidence(f"against your rule: {rule}")
        elif upheld and (not evidence or evidence.reason.startswith("though")):
            evidence = Evidence(f"your rule: {upheld[0]}")
        size = "; the smallest change" * (disruption(fix.changes) == smallest)
        reason, cited = evidence or Evidence(f"no decisions like this yet{size}")
        ranked.append(fix._replace(probability=chance / sum(chances), reason=reason, evidence=cited))
    ranked.sort(key=lambda each: (-each.probability, disruption(each.changes)))
    return Ranking(ranked, keep_both, keep_both > 0.5 and preferences.precedents.usually_kept(_key(clash)))


def _key(clash: Clash) -> str:
    return clash_key(clash.first.title, clash.second.title, class_of(clash))


def _as_before(clash: Clash, preferences: Preferences) -> Iterator[tuple[Change, ...]]:
    """What the person did the last times that these two clashed, their own times included."""
    for precedent in preferences.precedents.of_clash(_key(clash)):
        changes = tuple(
            Change(event, Span(event.start + effect.start * MINUTE, event.end + effect.end * MINUTE))
            for event, effect in zip(clash.events, precedent.option, strict=True)
            if effect.move not in (KEEP, DROP)
        )
        if changes and all(each.to and each.to.start < each.to.end for each in changes):
            yield changes


def plan_costs(conflicts: Sequence[Conflict]) -> Callable[[Change], float]:
    """The cost of a change to a plan, so that a conflict on its own gets its first fix."""
    offered: dict[Change, float] = {}
    surcharge = defaultdict[str, float](float)
    for conflict in conflicts:
        least = min((disruption(fix.changes) for fix in conflict.fixes), default=0)
        for fix in conflict.fixes:
            cost = least + PER_E_FOLD * math.log(conflict.fixes[0].probability / fix.probability)
            for change in fix.changes:
                # Half of a joint fix may be enough for some other conflict, and must not come cheap there.
                share = cost * disruption([change]) / disruption(fix.changes)
                if len(fix.changes) == 1 or change not in offered:
                    offered[change] = (
                        min(share, offered.get(change, share)) if len(fix.changes) == 1 else share
                    )
                if len(fix.changes) == 1 and change.to and not change.share_lost:
                    name = change.occurrence.id
                    surcharge[name] = max(surcharge[name], cost - disruption([change]))
    return lambda change: offered.get(change) or disruption([change]) + surcharge[change.occurrence.id]
