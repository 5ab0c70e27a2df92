"""The time zones that one file's TZIDs stand for."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from icalendar import Timezone
from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

from daywise.formats.ical.component import Component
from daywise.formats.ical.document import split_components

_OFFSET = re.compile(r"(?:UTC|GMT)? ?([+-])(\d\d?)(?:[:.]?([0-5]\d))?", re.I)
_LABEL = re.compile(r"\(((?:UTC|GMT)[^)]*)\)(.*)", re.I)
_AREAS = ("Europe", "America", "Asia", "Australia", "Africa", "Pacific", "Atlantic")


@lru_cache(maxsize=16)
def definitions(envelope: str) -> dict[str, str]:
    """Each VTIMEZONE's text, by its TZID."""
    zones = (Component(text) for kind, text in split_components(envelope) if kind == "VTIMEZONE")
    return {zone.text("TZID"): zone.source for zone in zones}


@lru_cache(maxsize=512)
def find_zone(tzid: str, envelope: str) -> tzinfo | None:
    """None if nothing defines it, and the time is then read as floating."""
    tzid = tzid.strip()
    # Files define an IANA zone only for some years, so the database knows it better.
    if "/" in tzid and (known := iana_zone(tzid)):
        return known
    if (text := definitions(envelope).get(tzid)) and (own := _build(text)):
        return own
    if tzid.upper() in ("UTC", "Z"):
        return UTC
    return iana_zone(WINDOWS_TO_OLSON.get(tzid, tzid)) or offset_zone(tzid) or _labelled_zone(tzid)


@lru_cache(maxsize=16)
def floating_tzid(envelope: str) -> str:
    """The zone in which a calendar means the times that name none. Empty if it states no known one."""
    tzid = Component(envelope).text("X-WR-TIMEZONE")
    return tzid if tzid and find_zone(tzid, envelope) else ""


def offset_zone(written: str) -> tzinfo | None:
    """From `GMT+05:30`, `UTC+2` or `-0500`. East is positive, as people mean it and unlike in `Etc/GMT+2`."""
    if not (match := _OFFSET.fullmatch(written)) or int(match[2]) > 14:
        return None
    offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
    return timezone(offset if match[1] == "+" else -offset)


def _labelled_zone(tzid: str) -> tzinfo | None:
    """Windows' `(UTC+01:00) Amsterdam, Berlin` gives the winter's offset, so the places tell the summer's."""
    if not (match := _LABEL.fullmatch(tzid)):
        return None
    fixed = UTC if match[1].upper() in ("UTC", "GMT") else offset_zone(match[1])
    for place in map(str.strip, re.split(r"[,;/(:]", match[2][:200])):
        windows = WINDOWS_TO_OLSON.get(place.removesuffix(" Time") + " Standard Time", "")
        names = [windows, *(f"{area}/{place.replace(' ', '_')}" for area in _AREAS)]
        for zone in filter(None, map(iana_zone, names)):
            if fixed and _winter_offset(zone) == _winter_offset(fixed):
                return zone
    return fixed


def _winter_offset(zone: tzinfo) -> timedelta:
    return min(zone.utcoffset(datetime(2025, month, 1)) or timedelta(0) for month in (1, 7))


def iana_zone(tzid: str) -> tzinfo | None:
    """Also behind a vendor's prefix, as in `/mozilla.org/20050126_1/Europe/Berlin`."""
    parts = tzid.split("/")
    # No name in the database has more than three parts.
    for at in range(len(parts))[-3:] if tzid.startswith("/") else [0]:
        try:
            return ZoneInfo("/".join(parts[at:]))
        except (KeyError, ValueError, OSError):
            continue
    return None


@lru_cache(maxsize=64)
def _build(text: str) -> tzinfo | None:
    # Zones change yearly at most, and a more frequent rule would be walked for every time looked up.
    rules = (
        rule for _, part in split_components(text.partition("\n")[2]) for rule in Component(part).all("RRULE")
    )
    if any("FREQ=YEARLY" not in rule.value.upper() for rule in rules):
        return None
    # Outlook starts every rule in 1601, and each look-up would walk the four centuries since.
    text = text.replace("DTSTART:1601", "DTSTART:1950")
    try:
        # icalendar caches zones by name for the whole process, so never look this one up.
        zone: tzinfo = Timezone.from_ical(text).to_tz(lookup_tzid=False)  # type: ignore[attr-defined]
    except Exception:  # The library raises many kinds for a malformed definition.
        return None
    return zone
