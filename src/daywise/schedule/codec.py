"""Values as JSON, with every field under its name. Their type hints say how to read them back."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from daywise.schedule.span import from_seconds, to_seconds

T = TypeVar("T")
_Reader = Callable[[Any], Any]


def encode(value: Any, *, terse: bool = False) -> Any:
    """`terse` leaves out each field that holds its default, which makes that default part of the stored format."""
    if hasattr(value, "_fields"):
        implied = value._field_defaults if terse else {}
        return {
            name: encode(each, terse=terse)
            for name, each in zip(value._fields, value, strict=True)
            if name not in implied or each != implied[name]
        }
    if isinstance(value, list | tuple):
        return [encode(each, terse=terse) for each in value]
    if isinstance(value, date):
        return to_seconds(value) if isinstance(value, datetime) else value.isoformat()
    return value


def decode(kind: type[T], stored: Any) -> T:
    """Named tuples, sequences of one type, times and days are rebuilt. All else, dicts too, is plain JSON."""
    read = _reader(kind)  # type: ignore[arg-type]
    value: T = read(stored) if read else stored
    return value


@cache
def _reader(kind: Any) -> _Reader | None:
    """None where the JSON is the value already."""
    if kind in (datetime, date):
        return from_seconds if kind is datetime else date.fromisoformat
    if hasattr(kind, "_fields"):
        return _record_reader(kind)
    origin = get_origin(kind)
    if origin not in (list, tuple, Sequence, Union, UnionType):
        return None
    read, *others = {_reader(each) for each in get_args(kind) if each not in (NoneType, ...)}
    if others:
        raise TypeError(f"{kind} is ambiguous as JSON; give its parts names.")
    if origin in (Union, UnionType):
        return read and (lambda stored: None if stored is None else read(stored))
    collect = list if origin is list else tuple
    return (lambda stored: collect(map(read, stored))) if read else collect


def _record_reader(kind: Any) -> _Reader:
    readers = [(name, read) for name, hint in get_type_hints(kind).items() if (read := _reader(hint))]

    def read_record(stored: dict[str, Any]) -> Any:
        fields = stored.copy()
        for name, read in readers:
            if name in fields:
                fields[name] = read(fields[name])
        return kind(**fields)

    return read_record
