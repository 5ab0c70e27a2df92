"""Titles that say that their event is off."""

import re
from functools import lru_cache

# Accents count: "reporté" is postponed, and "reporte" is a report.
_OFF = re.compile(
    r"\b(?:cancell?ed|postponed|called off|rained off|abgesagt|entfällt|fällt aus|verschoben|storniert"
    r"|annulée?s?|reportée?s?|(?:cancelad|anulad|aplazad|suspendid|adiad|desmarcad)[oa]s?"
    r"|(?:annullat|cancellat|rinviat|rimandat)[oaie]|geannuleerd|afgelast|uitgesteld|vervalt|gaat niet door"
    r"|inställ[dt]|avbokad|uppskjuten|avlyst|aflyst|utsatt|udsat|peruttu|peruutettu|odwołan[aey]|zrušen[oaý]?"
    r"|отмен[её]н[аоы]?|[iİ]ptal|ertelendi|中止|延期|休講|已取消|取消|취소|휴강)\b",
    re.I,
)
_BREAK = re.compile(r"[^\w\s'’&-]|\s-+|-+\s")
_EXCUSE = re.compile(r"(?:due|because|until|till|to|today|wegen|auf|por|pour)\b", re.I)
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
    return ""
