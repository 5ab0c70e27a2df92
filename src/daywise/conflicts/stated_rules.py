"""Rules that the person states in words. They always win over what was learned."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple, Self

from daywise.conflicts.rule_subjects import gist, is_about
from daywise.errors import BadInput
from daywise.schedule.change import Change
from daywise.schedule.clash import Clash
from daywise.schedule.ids import digest
from daywise.schedule.occurrence import Occurrence
from daywise.schedule.words import words

_VERBS = {
    "move": "moved?|rescheduled?|shift(?:ed)?|postponed?",
    "shorten": "shorten(?:ed)?|trim(?:med)?|cut short",
    "drop": "drop(?:ped)?|skip(?:ped)?|cancel(?:l?ed)?|declined?|deleted?|removed?|miss(?:ed)?",
    "change": "changed?|touch(?:ed)?",
}
_VERB = f"(?:{'|'.join(_VERBS.values())})"
_LISTED = rf"(?P<verbs>{_VERB}(?:(?:,? (?:or|and|nor) |, | ?/ ?){_VERB})*)"
_NOT = r"(?:(?:do|does|can|must|should|may|will) ?(?:not|never)|(?:do|does|ca|must|should|wo)n'?t|never)"
_NEVER = (
    rf"(?:please,? )?(?:(?:i|you) )?{_NOT}(?: ever)? {_LISTED} (?P<subject>.+)",
    rf"(?P<subject>.+?) {_NOT}(?: ever)?(?: be| get)? {_LISTED}",
)
_ABOVE = "outranks?|beats?|comes? before|wins? over|matters? more than|(?:takes?|has|have) priority over"
_OUTRANKS = (
    rf"(?P<subject>.+?) (?:always )?(?:{_ABOVE}|(?:is|are) (?:always )?more important than) (?P<other>.+)",
    r"(?P<other>.+?) (?:is|are) less important than (?P<subject>.+)",
    r"(?:please,? )?(?:always )?(?:prefer|prioriti[sz]e) (?P<subject>.+?) over (?P<other>.+)",
)
_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_LONGEST = 200


class FixRule(NamedTuple):
    verb: str
    """What must never be done, such as `drop` or `move or shorten`; or `outranks`."""
    subject: str
    other: str = ""

    @classmethod
    def parse(cls, text: str) -> Self:
        said = " ".join(text.translate(_QUOTES).split()).rstrip(".!")
        for pattern in (*_NEVER, *_OUTRANKS) if len(said) <= _LONGEST else ():
            if not (match := re.fullmatch(pattern, said, re.I)):
                continue
            parts = {name: part.strip("\"'") for name, part in match.groupdict().items()}
            subject, other = parts["subject"], parts.get("other", "")
            if "verbs" in parts and words(subject):
                verbs = (
                    verb
                    for verb, forms in _VERBS.items()
                    if re.search(rf"\b(?:{forms})\b", parts["verbs"], re.I)
                )
                return cls(" or ".join(verbs), subject)
            if words(subject) and words(other) and gist(subject) != gist(other):
                return cls("outranks", subject, other)
        raise BadInput(
            'Write a rule like "Family outranks Gym", or "never shorten Therapy" (or move, drop, change).'
        )

    def as_meant(self) -> Self:
        """A stored rule may hold a second verb in its subject, as in `move` and `or shorten Gym`."""
        with suppress(BadInput):
            return self.parse(str(self))
        return self

    @property
    def id(self) -> str:
        """The same for a rule, its other wordings and its reverse, so that the later replaces the earlier."""
        return digest(self.verb, *sorted(gist(each) for each in (self.subject, self.other)), length=6)

    def __str__(self) -> str:
        return f"{self.subject} outranks {self.other}" if self.other else f"never {self.verb} {self.subject}"


def _verbs_for(change: Change) -> set[str]:
    """A change that takes any time which the event did not have moves it, and may shorten it as well."""
    if change.to is None:
        return {"change", "drop"}
    moves = not all(change.occurrence.span.covers(*piece.span) for piece in change.pieces)
    return {"change", *["move"] * moves, *["shorten"] * bool(change.share_lost)}


class Rules:
    def __init__(self, rules: Iterable[FixRule]) -> None:
        self._rules = [each.as_meant() for each in rules]

    def forbidding(self, change: Change) -> FixRule | None:
        for rule in self._rules:
            applies = not rule.other and is_about(rule.subject, change.occurrence)
            if applies and _verbs_for(change).intersection(rule.verb.split()):
                return rule
        return None

    def ranking(self, clash: Clash) -> tuple[FixRule, Occurrence] | None:
        """The rule that says which of the two events comes first, and that event."""
        for rule in self._rules:
            if rule.other:
                pairs = (clash.events, clash.events[::-1])
                winners = [a for a, b in pairs if is_about(rule.subject, a) and is_about(rule.other, b)]
                if len(winners) == 1:
                    return rule, winners[0]
        return None

    def broken_by(self, clash: Clash, changes: Sequence[Change]) -> FixRule | None:
        rule, winner = self.ranking(clash) or (None, None)
        outranked = winner and any(each.occurrence.id == winner.id for each in changes)
        return next(filter(None, map(self.forbidding, changes)), rule if outranked else None)
