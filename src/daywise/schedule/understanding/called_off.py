"""Titles that say that their event is off."""

import re
from functools import lru_cache

from daywise.schedule.language.title_model import guess
from daywise.schedule.words import phrases, words

# Accents count: "reporté" is postponed, and "reporte" is a report.
_OFF = re.compile(
    r"\b(?:cancell?ed|postponed|called off|rained off|cxl|cxld|canx|not happening|not running"
    r"|(?:not on|is off)(?=\W*$| today| tonight| this )|afgezegd|gecancel[dt]|vervallen|gaan niet door|valt uit"
    r"|(?:gaat|gaan) \w+(?: week)? niet door|fällt \w+(?: woche)? aus|fallen aus|findet nicht statt"
    r"|abgesagt|entfällt|fällt aus|verschoben|storniert"
    r"|annulée?s?|reportée?s?|(?:cancelad|anulad|aplazad|suspendid|adiad|desmarcad)[oa]s?"
    r"|(?:annullat|cancellat|rinviat|rimandat)[oaie]|geannuleerd|afgelast|uitgesteld|vervalt|gaat niet door"
    r"|inställ[dt]|avbokad|uppskjuten|avlyst|aflyst|utsatt|udsat|peruttu|peruutettu|odwołan[aey]|zrušen[oaý]?"
    r"|отмен[её]н[аоы]?|[iİ]ptal|ertelendi|中止|延期|休講|已取消|取消|취소|휴강)\b",
    re.I,
)
_BREAK = re.compile(r"[^\w\s'’&-]|\s-+|-+\s")
_SOON = (
    r"today|tonight|this (?:week|morning|afternoon|evening|month)|vandaag|vanavond|deze week|heute|diese woche"
    r"|aujourd.hui|cette semaine|ce soir|hoy|esta semana|oggi|i ?dag"
)
_EXCUSE = re.compile(
    rf"(?:due|because|until|till|to|by|wegens?|vanwege|ivm|tot|naar|auf|por|pour|{_SOON})\b", re.I
)
_NONE_OF = r"^\W*(no|geen|keine?|pas de|niente|ingen|inget) (?!\d|meetings?\b|calls?\b)"
_NONE_TODAY = re.compile(rf"{_NONE_OF}(?:[\w'’-]+ ){{1,3}}(?:{_SOON})\b", re.I)
_NONE = re.compile(rf"{_NONE_OF}(?P<what>[\w'’ ]+?)\s*(?:$|[(,:!–-])", re.I)
_STRUCK = re.compile(r"\w\u0336|^~+[^~]+~+$")
_CROSS = re.compile(r"^\s*[❌✖✗✘❎🚫⛔]|[❌✖✗✘❎🚫⛔]\ufe0f?\s*$")
_OFF_APART = re.compile(rf"\w(?: [-–] |: | ?[(\[])(off)(?: (?:{_SOON}))?\s*(?:$|[)\],!(]|[-–] )", re.I)
_ENDS_OFF = re.compile(rf"(?P<what>.+) (off)(?: (?:{_SOON}))?\s*(?:$|[(,!]|[-–] )", re.I)
_TAKES_OFF = phrases(
    "drop, kick, sign, take, tee, set, send, bake, play, face, hand, day, time, one, show, cast"
)
_MOVED = re.compile(
    r"\b(?:(?:moved|rescheduled|verplaatst|verzet) (?:to|naar) (?:next|volgende) (?:week|month|maand)"
    r"|to be (?:rescheduled|rebooked|rearranged)|(?<=\W)skip(?:ping|ped)?(?=\W*$| this week| today)"
    r"|old (?:time|slot|date))\b",
    re.I,
)
_ATTENDED = ("appointment", "meeting", "shift", "class", "club", "social", "exercise", "pickup")
# "Postponed from March" is the new date, and "Check if it is cancelled" is a chore.
_NEW_DATE = re.compile(r"\W*(?:from|vo[mn]|du|del|van|från|fra)\b", re.I)
_DOUBT = re.compile(
    r"\?|\b(?:not|if|unless|whether|why|maybe|possibly|may|might|was|were|get|check|discuss|replaces"
    r"|nicht|falls|ob|evtl|pas|si|non|não|niet|inte|ikke)\b",
    re.I,
)


@lru_cache(maxsize=4096)
def called_off(title: str) -> str:
    """The word that says so. It must stand apart, be shouted or end its phrase, unlike in "Cancelled orders"."""
    for found in _OFF.finditer(title):
        word, before, after = found[0], title[: found.start()], title[found.end() :]
        lead, rest = _BREAK.split(before)[-1], _BREAK.split(after)[0].strip()
        if _DOUBT.search(lead) or after.lstrip().startswith("?") or _NEW_DATE.match(after):
            continue
        if not rest or _EXCUSE.match(rest) or (word.isupper() and not title.isupper()):
            return word
    if _STRUCK.search(title):
        return title
    marked = _NONE_TODAY.search(title) or _OFF_APART.search(title)
    return marked[1] if marked and "?" not in title else ""


@lru_cache(maxsize=4096)
def maybe_off(title: str) -> str:
    """What hints at it, but has other uses: a cross, "No swimming", "Choir off", "Cancelled yoga"."""
    if found := _CROSS.search(title) or _MOVED.search(title):
        return found[0].strip()
    if (found := _NONE.search(title)) and _is_attended(found["what"]):
        return found[1]
    if (found := _ENDS_OFF.match(title)) and _is_attended(found["what"]):
        return "" if _TAKES_OFF.intersection(words(title)) else found[2]
    if (found := _OFF.match(title)) and not _NEW_DATE.match(rest := title[found.end() :]):
        return found[0] if len(words(rest)) == 1 and _is_attended(rest) and "?" not in rest else ""
    return ""


def _is_attended(what: str) -> bool:
    return guess(what).chance(*_ATTENDED) > 0.5
