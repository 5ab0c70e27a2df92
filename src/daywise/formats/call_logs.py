"""Call logs from SMS Backup & Restore, SMS Import / Export, Termux, iOS, iMazing, and plain CSV."""

import json
import re
import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import closing
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any, NamedTuple

from defusedxml import DefusedXmlException, ElementTree

from daywise.errors import BadInput
from daywise.formats.cells import count, keyword
from daywise.formats.dates import DateOrder, parse_moment, settle_order
from daywise.formats.durations import DURATION_HEADINGS, SECOND, duration_of
from daywise.formats.files import File, decode
from daywise.formats.phone_numbers import is_rounded, normalise, usual_region
from daywise.formats.table import Row, headings, read_table
from daywise.formats.timing import ZONE_HEADINGS
from daywise.schedule.call import Call, Fate
from daywise.schedule.span import from_seconds, instant
from daywise.schedule.words import phrases

_HEADINGS = DURATION_HEADINGS | ZONE_HEADINGS | headings(
    date="date, date time, datetime, timestamp, when",
    time="time",
    number="number, phone number, phone, caller, from",
    type="outcome, call type, type",
    name="name, contact, contact name, display name",
)  # fmt: skip
# Android's codes, and the words of other programs. An incoming call of no length was rejected.
_WORDS: dict[Fate, str] = {
    "accept": "1, incoming, 7, answered externally, accept, accepted, answered",
    "outgoing": "2, outgoing",
    "missed": "3, missed, 4, voicemail",
    "reject": "5, rejected, reject, declined",
    "unheard": "6, blocked",
}
_FATES = {word: fate for fate, listed in _WORDS.items() for word in phrases(listed)}
_NEVER_HEARD = 1 << 18 | 1 << 21
_NO_NAME = {"(unknown)", "unknown_caller", "null"}
_SURROGATE = re.compile(r"(?:&#(?:5[5-7]\d{3}|x[dD][89a-fA-F]\w\w);)+")
_UNIX_TIME = re.compile(r"(\d{10}|\d{12,13})(?:[.,]\d+)?")
_APPLE_EPOCH = datetime(2001, 1, 1, tzinfo=UTC)
_APPLE_REJECTED = 6


class CallLog(NamedTuple):
    calls: list[Call]
    """In the file's order."""
    problems: list[str]
    region: str


def read_call_log(file: File, zone: tzinfo, region: str, order: DateOrder | None) -> CallLog:
    try:
        rows = list(_rows(file))
    except (
        ValueError,
        TypeError,
        AttributeError,
        SyntaxError,
        OverflowError,
        RecursionError,
        sqlite3.Error,
    ) as error:
        cause = "it holds XML entities" if isinstance(error, DefusedXmlException) else str(error)[:100]
        raise BadInput(f"{file.name} cannot be read as a call log: {cause}. Export it again.") from error
    order = settle_order(
        file.name, ((row.line, row.cells.get("date") or row.cells.get("time", "")) for row in rows), order
    )
    log = CallLog([], [], region or usual_region(row.cells.get("number", "") for row in rows))
    unknown, unmeasured = Counter[str](), list[str]()
    for line, cells, _ in rows:
        if (kind := keyword(cells.get("type", ""))) not in _FATES:
            unknown[kind[:30]] += 1
            continue
        try:
            lasted = duration_of(cells, SECOND)
        except (ValueError, OverflowError) as error:
            lasted = None
            unmeasured.append(f"entry {line} is taken without its length: {error}")
        try:
            log.calls.append(_call(cells, kind, _time(cells, zone, order), lasted, log.region))
        except (ValueError, OverflowError) as error:
            log.problems.append(f"entry {line} is left out: {error}")
    log.problems.extend(f"{times:,} of the unknown type {kind!r} left out" for kind, times in unknown.items())
    if log.problems and not log.calls:
        raise BadInput(f"{file.name} has no usable call; {log.problems[0]}.")
    log.problems.extend(unmeasured)
    return log


def _rows(file: File) -> Iterator[Row]:
    if file.data.startswith(b"SQLite format 3\0"):
        return _numbered(_apple(file.data))
    text = decode(file.data).lstrip()
    if text.startswith("<"):
        return _numbered(_xml(text))
    if re.match(r"\[\s*[{\]]", text):
        return _numbered(each if isinstance(each, dict) else {} for each in json.loads(text))
    required = [{"date", "time"}, {"number"}, {"type"}]
    if (rows := read_table(file.name, text, _HEADINGS, required)) is not None:
        return iter(rows)
    raise BadInput(
        f"{file.name} is no call log. Give a phone's export, or a CSV with time, caller and outcome."
    )


def _numbered(records: Iterator[Mapping[str, Any]]) -> Iterator[Row]:
    for number, record in enumerate(records, 1):
        cells = {name: str(value) for name, value in record.items() if value not in (None, "", "null")}
        yield Row(
            number, {_HEADINGS.get(name.replace("_", " "), name): value for name, value in cells.items()}
        )


def _xml(text: str) -> Iterator[Mapping[str, str]]:
    def joined(match: re.Match[str]) -> str:
        units = "".join(chr(int(each.replace("x", "0x"), 0)) for each in re.findall(r"&#(\w+);", match[0]))
        return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    root = ElementTree.fromstring(re.sub(r"^<\?xml[^>]*>", "", _SURROGATE.sub(joined, text)))
    if root.tag != "calls":
        raise ValueError("it holds no calls")
    return (each.attrib for each in root.iter("call"))


def _apple(data: bytes) -> Iterator[Mapping[str, Any]]:
    with closing(sqlite3.connect(":memory:")) as database:
        # A copy in memory cannot be in write-ahead mode, which these two bytes would ask for.
        database.deserialize(data[:18] + b"\1\1" + data[20:])
        database.row_factory, database.text_factory = sqlite3.Row, bytes
        if not database.execute(
            "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = 'ZCALLRECORD'"
        ).fetchone():
            raise ValueError("it has no table ZCALLRECORD")
        for row in map(dict, database.execute("SELECT * FROM ZCALLRECORD")):
            row = {
                name: each.decode(errors="replace") if isinstance(each, bytes) else each
                for name, each in row.items()
            }
            kinds = {
                "outgoing": row.get("ZORIGINATED"),
                "blocked": row.get("ZBLOCKEDBYEXTENSION"),
                "answered": row.get("ZANSWERED"),
                "rejected": row.get("ZDISCONNECTED_CAUSE") == _APPLE_REJECTED
                and row.get("ZCALLTYPE", 1) == 1,
                "missed": True,
            }
            yield {
                "date": _apple_date(row.get("ZDATE")),
                "type": next(kind for kind, holds in kinds.items() if holds), "number": row.get("ZADDRESS"),
                "duration": row.get("ZDURATION") and f"{row['ZDURATION']} s", "name": row.get("ZNAME"),
            }  # fmt: skip


def _apple_date(seconds: Any) -> Any:
    """One that makes no sense is passed on as it is, to be reported with its entry."""
    try:
        return (_APPLE_EPOCH + timedelta(seconds=seconds)).isoformat()
    except (TypeError, OverflowError):
        return seconds


def _time(cells: Mapping[str, str], zone: tzinfo, order: DateOrder) -> datetime:
    when = cells.get("date") or cells.get("time", "")
    if stamp := _UNIX_TIME.fullmatch(when):
        return from_seconds(int(stamp[1]) // (1 if len(stamp[1]) == 10 else 1000))
    clock = cells.get("time") if "date" in cells else None
    return instant(parse_moment(when, order, clock, cells.get("zone")), zone)


def _call(cells: Mapping[str, str], kind: str, time: datetime, lasted: timedelta | None, region: str) -> Call:
    seconds = lasted // SECOND if lasted else 0
    fate = "reject" if kind in ("1", "incoming") and lasted is not None and not seconds else _FATES[kind]
    blocked, reasons = (count(cells.get(each, "")) or 0 for each in ("block_reason", "missed_reason"))
    if fate in ("missed", "reject") and (blocked or reasons & _NEVER_HEARD):
        fate = "unheard"
    number = cells.get("normalized_number") or cells.get("number", "")
    if is_rounded(number):
        raise ValueError(f"a spreadsheet has rounded the number to {number}; import the phone's own export")
    caller = normalise(number, region)
    name = " ".join(cells.get("name", "").encode(errors="replace").decode().replace("\0", "").split())[:200]
    return Call(time, caller, fate, seconds, "" if name.lower() in _NO_NAME else name)
