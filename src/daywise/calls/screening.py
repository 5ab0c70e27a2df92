"""The calls skill's learner: rules from the evidence, kept so that one call's can be looked up at once."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from daywise.calls.evidence import UNDOUBTING, Evidence
from daywise.calls.rules import Policy, ScreeningRule, Visit, action_for, choose, key_of, keys_matching, walk
from daywise.calls.situation import UNKNOWN, WITHHELD, Observation, Situation
from daywise.calls.tree import grow
from daywise.schedule.call import OUTCOMES
from daywise.schedule.learning import Entry, Learner, Memory
from daywise.schedule.wording import say_count

_CALLS_JUDGED = 1_500
_USUAL_CALLERS = 20
_TESTED, _TEST_BLOCKS = 1_000, 5
THRESHOLDS = tuple(each / 100 for each in range(50, 100, 5))


class Forest:
    """The two trees as they stand at one moment."""

    def __init__(self, evidence: Evidence, policy: Policy, now: float) -> None:
        self.policy, self._now = policy, now
        self.temper = UNDOUBTING if policy.method == "paper" else evidence.temper
        cells = evidence.cells(self.temper, now)
        self._named, self._general = grow(cells)
        calls = Counter[str]()
        for situation, each in cells.items():
            calls[situation.event] += round(sum(each[3:]))
        self.familiar = {event for event, count in calls.items() if count >= policy.support} | {""}

    def visits(self, along: Situation | None = None, general: bool = False) -> Iterator[Visit]:
        return walk(self._general if general else self._named, self.policy, self.temper, self._now, along)

    def rules(self, along: Situation | None = None) -> list[ScreeningRule]:
        trees = [False, True][: 1 if along and along.event in self.familiar else 2]
        return [each.rule for general in trees for each in self.visits(along, general) if each.rule]

    def predict(self, situation: Situation) -> ScreeningRule | None:
        return choose(self.rules(situation), {}, self._now)


def gather(observations: Sequence[Observation], origin: float) -> Evidence:
    evidence = Evidence(origin)
    for left, each in zip(range(len(observations), 0, -1), observations, strict=True):
        evidence.add(each, judge=left <= _CALLS_JUDGED)
    return evidence


class Tradeoff(NamedTuple):
    threshold: float
    coverage: float
    accuracy: float | None


def tradeoffs(observations: Sequence[Observation], policy: Policy) -> list[Tradeoff]:
    """On the latest calls, each block of them predicted from the calls before it."""
    tested = min(len(observations) // 2, _TESTED)
    if not tested:
        return []
    first, size = len(observations) - tested, -(-tested // _TEST_BLOCKS)
    evidence = gather(observations[:first], observations[-1].call.time.timestamp())
    right: dict[float, list[bool]] = {each: [] for each in THRESHOLDS}
    for at in range(first, len(observations), size):
        block = observations[at : at + size]
        forest = Forest(evidence, policy, block[0].call.time.timestamp())
        for threshold, found in right.items():
            forest.policy = policy._replace(confidence=threshold)
            rules = {each: forest.predict(each) for each in {one.situation for one in block}}
            found += [
                rule.outcome == OUTCOMES[each.outcome]
                for each in block
                if (rule := rules[each.situation]) and rule.outcome
            ]
        for each in block:
            evidence.add(each)
    return [
        Tradeoff(each, len(found) / tested, sum(found) / len(found) if found else None)
        for each, found in right.items()
    ]


class Screening(Learner):
    def __init__(
        self,
        memory: Memory,
        observe: Callable[[], Sequence[Observation]],
        policy: Policy,
        now: float,
        stated: Mapping[str, ScreeningRule],
    ) -> None:
        """`stated` holds the rules that the person confirmed, edited or switched off."""
        self._memory, self._observe, self._policy, self._now = memory, observe, policy, now
        self._stated = {key_of(rule.conditions): rule for rule in stated.values()}
        self._spoken_of = {rule.caller for rule in self._stated.values() if rule.caller}

    def predict(self, situation: Situation, now: float, number: str = "") -> ScreeningRule | None:
        """Learning knows a caller by their group, but what the person said of their `number` still holds."""
        generalise = bool(situation.event) and not self._memory.get(f"event|{situation.event}")
        keys = keys_matching(situation, generalise)
        found = self._memory.many([f"rule|{key}" for key in keys])
        learned = [ScreeningRule.read(stored) for key in keys if (stored := found[f"rule|{key}"])]
        if number in self._spoken_of:
            keys += keys_matching(situation._replace(caller=number), generalise)
        return choose(learned, {key: self._stated[key] for key in keys if key in self._stated}, now, number)

    def quiet_share(
        self, situation: Situation, now: float, groups: Mapping[str, str], always: Collection[str]
    ) -> float:
        """The share of the person's usual calls that would not ring. `always` holds numbers and groups."""

        def is_quiet(caller: str) -> bool:
            call = situation._replace(caller=groups.get(caller, caller))
            if caller in always or call.caller in always:
                return False
            number = "" if caller in (UNKNOWN, WITHHELD) else caller
            return action_for(self.predict(call, now, number), call, False) != "ring"

        callers = self._memory.get("callers", {situation.caller: 1})
        return float(sum(count for each, count in callers.items() if is_quiet(each)) / sum(callers.values()))

    def rules(self) -> list[ScreeningRule]:
        keys = self._memory.get("keys", [])
        found = self._memory.many(keys)
        learned = {
            key.removeprefix("rule|"): ScreeningRule.read(found[key])
            for key in keys
            if key.startswith("rule|")
        }
        stated = {
            key: learned.get(key, rule)._replace(action=rule.action, state=rule.state, lapses=None)
            for key, rule in self._stated.items()
        }
        rules = sorted(
            (learned | stated).values(), key=lambda each: (each.action == "ring", -sum(each.counts))
        )
        quiet = [set(each.conditions) for each in rules if each.action != "ring"]
        # One that predicts nothing is worth showing only as the exception to a quiet rule.
        return [
            each
            for each in rules
            if each.outcome or each.state != "learned" or any(one <= set(each.conditions) for one in quiet)
        ]

    def learn(self, entry: Entry) -> Sequence[str]:
        """The person's word on a rule is a statement, in force at once and beyond the reach of ageing."""
        return ["stated rules"]

    def refit(self, entries: Sequence[Entry]) -> str:
        observations = self._observe()
        forest = Forest(gather(observations, self._now), self._policy, self._now)
        rules = forest.rules()
        rows: dict[str, Any] = {f"rule|{key_of(each.conditions)}": each for each in rules}
        rows |= {f"event|{each}": True for each in forest.familiar}
        recent = (
            each.situation.caller if each.situation.caller in (UNKNOWN, WITHHELD) else each.call.caller
            for each in observations[-500:]
        )
        callers = dict(Counter(recent).most_common(_USUAL_CALLERS))
        whole = {"keys": list(rows), "callers": callers or None}
        for key, value in (dict.fromkeys(self._memory.get("keys", [])) | rows | whole).items():
            self._memory.put(key, value)
        return f"found {say_count(len(rules), 'rule')} in {say_count(len(observations), 'call')}"
