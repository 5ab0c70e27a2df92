"""Stand-ins for everything in iCalendar text that is not known to be harmless.

It works on lines as they are written, not on parsed components, so that odd syntax survives.
"""

import hmac
import re
from collections.abc import Container
from functools import cache
from zoneinfo import available_timezones

from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

from daywise.formats.ical.component import Property, split_lines, unfold
from daywise.formats.ical.details import CANCELLED_TITLES


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TIMES = _words("""
    DTSTART DTEND DUE DURATION RECURRENCE-ID RRULE RDATE EXRULE EXDATE FREEBUSY DTSTAMP CREATED LAST-MODIFIED
    COMPLETED TRIGGER ESTIMATED-DURATION X-APPLE-TRAVEL-DURATION TZID TZNAME TZOFFSETFROM TZOFFSETTO
    X-WR-TIMEZONE X-LIC-LOCATION""")
_STATES = _words("""
    BEGIN END VERSION CALSCALE METHOD STATUS TRANSP CLASS PRIORITY SEQUENCE PERCENT-COMPLETE ACTION REPEAT
    X-MICROSOFT-CDO-BUSYSTATUS X-MICROSOFT-CDO-INTENDEDSTATUS X-MICROSOFT-CDO-IMPORTANCE
    X-MICROSOFT-CDO-ALLDAYEVENT""")
_PEOPLE = _words("ORGANIZER ATTENDEE X-OWNER X-WR-CALNAME NAME CN EMAIL SENT-BY DELEGATED-TO DELEGATED-FROM")
_STATE_PARAMETERS = _words("""
    VALUE RANGE PARTSTAT ROLE RSVP CUTYPE FBTYPE RELATED RELTYPE ENCODING CHARSET SCHEDULE-AGENT""")
_NAMES = _TIMES | _STATES | _PEOPLE | _STATE_PARAMETERS | _words("""
    PRODID UID SUMMARY DESCRIPTION LOCATION CATEGORIES COMMENT CONTACT GEO URL ATTACH RESOURCES RELATED-TO
    CONFERENCE COLOR IMAGE SOURCE TZURL REQUEST-STATUS REFRESH-INTERVAL ACKNOWLEDGED ALTREP DIR FMTTYPE LANGUAGE
    MEMBER LABEL FEATURE SCHEDULE-STATUS QUOTED-PRINTABLE""")  # fmt: skip
_STATE_WORDS = _words("""
    VCALENDAR VCALENDARBEGIN BEGIN VEVENT VTODO VJOURNAL VFREEBUSY VTIMEZONE VALARM STANDARD DAYLIGHT GREGORIAN
    PUBLISH REQUEST REPLY ADD CANCEL REFRESH COUNTER DECLINECOUNTER TENTATIVE CONFIRMED CANCELLED NEEDS ACTION
    COMPLETED IN PROCESS ACCEPTED DECLINED DELEGATED OPAQUE TRANSPARENT PUBLIC PRIVATE CONFIDENTIAL AUDIO DISPLAY
    EMAIL FREE BUSY UNAVAILABLE OOF WORKINGELSEWHERE TRUE FALSE DATE TIME PERIOD DURATION TEXT URI BINARY
    THISANDFUTURE THISANDPRIOR CHAIR REQ OPT NON PARTICIPANT INDIVIDUAL GROUP RESOURCE ROOM UNKNOWN START END
    PARENT CHILD SIBLING QUOTED PRINTABLE BASE BIT UTF ISO WINDOWS SERVER CLIENT NONE X""")
_TIME_WORDS = _words("""
    T Z P PT W D DT H M S L FREQ UNTIL COUNT INTERVAL WKST BYSECOND BYMINUTE BYHOUR BYDAY BYMONTHDAY BYYEARDAY
    BYWEEKNO BYMONTH BYSETPOS SECONDLY MINUTELY HOURLY DAILY WEEKLY MONTHLY YEARLY MO TU WE TH FR SA SU RSCALE
    GREGORIAN HEBREW CHINESE ISLAMIC ETHIOPIC SKIP OMIT BACKWARD FORWARD CUSTOMIZED ZONE""")
_PRODUCTS = re.compile(
    r"Microsoft Exchange|Microsoft|Google|Apple|Mozilla|Nextcloud|Sabre|Zimbra|Lotus|Radicale|Daywise", re.I
)

_LINE = re.compile(r'(\ufeff?)([^;:]*)((?:;(?:"[^"]*"|[^;:])*)*)(:?)(.*)', re.S)
_PARAMETER = re.compile(r';([^=;]*)(=?)((?:"[^"]*"|[^;])*)')
_EXTENSION = re.compile(r"X-[A-Z0-9-]{1,60}")
_ADDRESS = re.compile(r"(?<![\w.+'-])[\w.+'-]+@[\w.-]+")
# These tell that an address is a calendar's and not a person's.
_CALENDAR_DOMAINS = re.compile(r"@(group|import|resource)(\.v)?\.calendar\.google\.com$")
_LETTERS = b"abcdefghijklmnop" * 16


@cache
def _time_and_zone_words() -> frozenset[str]:
    names = " ".join([*available_timezones(), *WINDOWS_TO_OLSON])
    return _TIME_WORDS.union(re.findall(r"[A-Z]+", names.upper()))


class Masks:
    """Equal values get equal stand-ins. Without `salt`, nobody can test a guess at what one stands for."""

    def __init__(self, salt: bytes) -> None:
        self._salt = salt

    def calendar(self, text: str) -> str:
        return "".join(map(self._line, split_lines(text)))

    def person(self, written: str) -> str:
        """An address stays an address, and a name a name."""
        if not (address := _ADDRESS.search(written.lower())):
            return self._mask(written.lower())
        domain = _CALENDAR_DOMAINS.search(address[0])
        scheme = "mailto:" * written.lower().startswith("mailto:")
        return f"{scheme}{self._mask(address[0])}{domain[0] if domain else '@example.invalid'}"

    def _mask(self, text: str) -> str:
        signed = hmac.digest(self._salt, text.encode(errors="replace"), "sha256")
        return text and signed[:12].translate(_LETTERS).decode()

    def _line(self, folded: str) -> str:
        line = unfold(folded).rstrip("\n")
        mark, name, parameters, colon, value = _LINE.findall(line)[0]
        if not self._is_name(name):
            return self._mask(line.strip()) + "\n"
        if colon:
            value = self._value(name.upper(), Property.parse(f"{parameters}:{value}"), value)
        masked = f"{mark}{name}{_PARAMETER.sub(self._parameter, parameters)}{colon}{value}"
        return folded if masked == line else masked + "\n"

    @staticmethod
    def _is_name(written: str) -> bool:
        return written.upper() in _NAMES or bool(_EXTENSION.fullmatch(written))

    def _value(self, name: str, parsed: Property, written: str) -> str:
        if name in _TIMES:
            return self._except(_time_and_zone_words(), written)
        if name in _STATES:
            return self._except(_STATE_WORDS, written)
        text = parsed.text
        if name in _PEOPLE:
            return self.person(text)
        if name == "PRODID" and (product := _PRODUCTS.search(text)):
            return f"-//{product[0]}//{self._mask(text)}//EN"
        is_called_off = name == "SUMMARY" and text.lower().startswith(CANCELLED_TITLES)
        return "Cancelled: " * is_called_off + self._mask(text)

    def _parameter(self, match: re.Match[str]) -> str:
        name, equals, value = match.groups()
        if not self._is_name(name):
            return f";X-{self._mask(name).upper()}{equals}{self._mask(value)}"
        if name.upper() == "TZID":
            value = self._except(_time_and_zone_words(), value)
        elif name.upper() in _STATE_PARAMETERS:
            value = self._except(_STATE_WORDS, value)
        else:
            masked = (self.person if name.upper() in _PEOPLE else self._mask)(value.strip('"'))
            value = f'"{masked}"' if value.startswith('"') else masked
        return f";{name}{equals}{value}"

    def _except(self, allowed: Container[str], written: str) -> str:
        """Digits, punctuation and the allowed words stay."""
        return re.sub(
            r"[^\x00-@\[-`{-\x7f]+",
            lambda word: word[0] if word[0].upper() in allowed else self._mask(word[0].upper()).upper(),
            written,
        )
