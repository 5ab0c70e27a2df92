"""Rules and nodes in words."""

from collections.abc import Mapping

from daywise.calls.rules import ScreeningRule
from daywise.calls.situation import UNKNOWN, WITHHELD
from daywise.calls.tree import ANY_OTHER, Conditions

_SET_PHRASES = {
    ("event", ""): "outside events",
    ("event", ANY_OTHER): "in an unfamiliar event",
    ("recurring", ""): "outside events",
    ("recurring", "yes"): "if the event recurs",
    ("recurring", "no"): "if the event is a one-off",
    ("caller", UNKNOWN): "from strangers",
    ("caller", WITHHELD): "from withheld numbers",
    ("time", "night"): "at night",
    ("again", "yes"): "on a second try",
    ("again", "no"): "on a first try",
}
_PHRASES = {
    "event": 'during "{}"',
    "kind": "of the kind {}",
    "caller": "from {}",
    "time": "in the {}",
    "day": "on {}s",
}
_VERBS = {"accept": "answer", "reject": "reject", "missed": "miss"}


def say_condition(condition: tuple[str, str], names: Mapping[str, str]) -> str:
    context, value = condition
    return _SET_PHRASES.get(condition) or _PHRASES[context].format(
        names.get(value, value) if context == "caller" else value
    )


def say_rule(rule: ScreeningRule, names: Mapping[str, str]) -> str:
    def said(conditions: Conditions) -> str:
        return ", ".join(say_condition(each, names) for each in conditions)

    order = ("event", "kind", "recurring", "day", "time")
    setting = said(tuple(each for context in order for each in rule.conditions if each[0] == context))
    who = said(tuple(each for each in rule.conditions if each[0] not in order))
    verb = (
        _VERBS[rule.outcome]
        if rule.outcome
        else "do not answer"
        if rule.counts[0] * 4 <= sum(rule.counts)
        else "may answer"
    )
    sentence = f"{setting}{', ' * bool(setting)}you {verb} calls {who}".strip()
    return f"{sentence[0].upper()}{sentence[1:]}."
