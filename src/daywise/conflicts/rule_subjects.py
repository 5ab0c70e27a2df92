"""Which events the subject of a stated rule means: "the gym", "my piano lessons", "meetings with Anna"."""

import re
from functools import lru_cache
from itertools import pairwise

from daywise.errors import BadInput
from daywise.schedule.occurrence import Occurrence
from daywise.schedule.words import phrases, words

Terms = frozenset[str]

_EITHER = re.compile(r",|\s(?:or|and|nor)\s", re.I)
# A possessive, the plural of a number as in "1:1s", a leading article, and a noun that only brings in a name.
_PADDING = re.compile(r"['\u2019]s\b|(?<=\d)s\b|^\s*an?\s|\bmeetings?\s+(?=with\s)", re.I)
_EVERYTHING = phrases("anything, everything, events")
_FILLER = _EVERYTHING | phrases("the, my, our, his, her, their, any, all, every, each, else, other, with, w, "
    "at, to, for, of, in, on, please, ever, again, always, event, session, sessions, appointment, "
    "appointments, slot, slots, block, blocks, time")  # fmt: skip
# "Piano lessons" means an event called "Piano", but not "Piano tuner".
_IMPLIED = phrases("class, lesson, meeting, practice, training, visit")
_MEETINGS = phrases("one-to-one, stand-up, review, interview, client")
_CONDITION = re.compile(
    r"(?<=\s)(?:but|unless|except|if|when(?:ever)?|while|only|before|after|until|during|between|more than"
    r"|today|tomorrow|tonight|(?:this|next) (?:week|month|year)|(?:at|by|past|to) \d+"
    r"|(?:(?:on|in|at|to|every|this|next) (?:an? |the )?)?"
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun|week)day|weekend|morning|afternoon|evening)s?)\b.*",
    re.I,
)
_ENDINGS = [
    (re.compile(pattern), singular)
    for pattern, singular in (
        (r"(?<=\w[^s])s$", ""),
        (r"(ch|sh|ss|x)es$", r"\1"),
        (r"ies$", "y"),
        (r"(\w)\1ing$", r"\1"),
    )
]


@lru_cache(maxsize=1024)
def readings(subject: str) -> tuple[Terms, ...]:
    """The words that matter, for each of the things that it lists. No words at all stand for every event."""
    found = []
    for part in _EITHER.split(subject):
        said = frozenset(words(_PADDING.sub(" ", part)))
        if terms := said - _FILLER:
            found.append(terms)
        elif said:
            found.append(frozenset() if said & _EVERYTHING else said)
    return tuple(found) or (frozenset(words(subject)),)


def refuse_condition(subject: str) -> None:
    """For a subject that matches no event, since an event may well be called "Drinks on Friday"."""
    if condition := _CONDITION.search(subject):
        raise BadInput(
            f'A rule holds at all times and has no exceptions, so it cannot say "{condition[0]}"; leave that out.'
        )


def gist(subject: str) -> str:
    """The same for two wordings of one subject."""
    return ",".join(
        sorted(" ".join(sorted(min(_forms(each), key=len) for each in terms)) for terms in readings(subject))
    )


def is_about(subject: str, event: Occurrence) -> bool:
    """Each word that matters is in its title, its category or activity, or the name of someone at it."""
    traits = event.traits
    is_meeting = traits.participants or traits.activity in _MEETINGS
    texts = (event.title, traits.category, traits.activity, traits.host)
    known = frozenset({"meeting"} if is_meeting else ()).union(
        *map(_spellings, (*texts, *traits.participants))
    )

    def fits(terms: Terms) -> bool:
        missing = {each for each in terms if known.isdisjoint(_forms(each))}
        if missing != terms:  # Alone, "the weekly" is one meeting's name.
            missing -= {traits.periodicity}
        return not missing or (
            all(_IMPLIED.intersection(_forms(each)) for each in missing)
            and terms - missing == set(words(event.title))
        )

    return any(map(fits, readings(subject)))


@lru_cache(maxsize=4096)
def _forms(word: str) -> tuple[str, ...]:
    return word, *(ending.sub(singular, word) for ending, singular in _ENDINGS)


@lru_cache(maxsize=4096)
def _spellings(text: str) -> Terms:
    """With neighbours run together, so that "standup" finds "Stand up"."""
    said = words(text)
    return frozenset(form for word in (*said, *map("".join, pairwise(said))) for form in _forms(word))
