"""Use cases for the rules that the person states."""

from contextlib import suppress

from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core.context import Context
from daywise.assistant.core.statements import Statements
from daywise.assistant.core.transaction import changing
from daywise.assistant.skills.conflicts.rule_reach import StatedRule, with_reach
from daywise.assistant.skills.conflicts.statements import RULE
from daywise.conflicts.rule_subjects import refuse_condition
from daywise.conflicts.stated_rules import FixRule
from daywise.errors import BadInput, Check, NotFound


class StatedRules:
    def __init__(self, context: Context) -> None:
        self._context = context

    def rules(self) -> list[StatedRule]:
        """Each with the events that it matches."""
        timetable = Timetable.of(self._context)
        return with_reach(timetable, _stated_rules(timetable.stated))

    def add_rule(self, text: str) -> StatedRule:
        """Such as "Family outranks Gym" or "never shorten Therapy". The answer says what it matches."""
        rule = FixRule.parse(text)
        (added,) = with_reach(Timetable.of(self._context), {rule.id: rule})
        for reach in added.matches:
            if not reach.events:
                refuse_condition(reach.subject)
        with changing(self._context) as change:
            change.summary = f"Add the rule: {rule}"
            for name, each in _stated_rules(change.stated).items():
                if each.id == rule.id and each != rule:
                    added = added._replace(replaced=str(each))
                if each.id == rule.id != name:
                    change.state(RULE, name, None)
            change.state(RULE, rule.id, rule)
        return added

    def remove_rule(self, rule: str) -> None:
        """By its id or its words."""
        with changing(self._context) as change:
            stated = _stated_rules(change.stated)
            names = [rule] if rule in stated else []
            with suppress(BadInput):
                names = names or [name for name, each in stated.items() if each.id == FixRule.parse(rule).id]
            if not names:
                raise NotFound("There is no rule with that id.", Check("rules", rule))
            change.summary = f"Remove the rule: {stated[names[0]]}"
            for name in names:
                change.state(RULE, name, None)


def _stated_rules(stated: Statements) -> dict[str, FixRule]:
    return {name: each.as_meant() for name, each in stated[RULE].items()}
