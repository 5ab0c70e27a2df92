"""Rows out of CSV, as spreadsheets and people really save it."""

import csv
import io
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from daywise.errors import BadInput
from daywise.limits import FILE_BYTES
from daywise.schedule.words import plain

_DELIMITERS = ",;\t|"
_LINES_BEFORE_HEADER = 20


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """By field for the columns asked for, and by heading for the rest. Empty cells are left out."""
    width: int = 0
    """How many cells it has, with the empty ones."""


class _Column(NamedTuple):
    at: int
    field: str
    heading: str


def headings(**spellings: str) -> dict[str, str]:
    """From each field's comma-separated spellings. Where a table has several, the one listed first is read."""
    return {each.strip(): field for field, listed in spellings.items() for each in listed.split(",")}


def read_table(
    name: str,
    text: str,
    known: Mapping[str, str],
    required: Sequence[Collection[str]],
    seconds: Mapping[str, str] | None = None,
) -> list[Row] | None:
    """None if no line near the top has one of the required fields from each group.

    `known` maps plain spellings to fields. `seconds` says what a second column for a field holds.
    """
    csv.field_size_limit(FILE_BYTES)
    for delimiter in _DELIMITERS:
        top = islice(_records(name, text[:100_000], delimiter, strict=False), _LINES_BEFORE_HEADER)
        for header_line, header in top:
            columns = _columns(header, known, seconds or {})
            if all(any(each.field in group for each in columns) for group in required):
                body = (
                    (line, cells) for line, cells in _records(name, text, delimiter) if line > header_line
                )
                return [_row(line, columns, cells) for line, cells in body if cells != header]
    return None


def _columns(header: list[str], known: Mapping[str, str], seconds: Mapping[str, str]) -> list[_Column]:
    """In the file's order, except that of two columns for one field the better comes first."""
    spelt = [plain(each.replace("_", " ")) for each in header]
    fields = [known.get(spelt[at], each or f"column {at + 1}") for at, each in enumerate(header)]
    rank = {spelling: at for at, spelling in enumerate(known) if spelling in spelt}
    first = {field: at for at, field in reversed(list(enumerate(fields)))}
    columns, taken = list[_Column](), set[str]()
    for at in sorted(range(len(header)), key=lambda at: (first[fields[at]], rank.get(spelt[at], 0))):
        field = fields[at]
        if field in taken and field in seconds and seconds[field] not in first:
            field = seconds[field]
        columns.append(_Column(at, field, header[at]))
        taken.add(field)
    return columns


def _row(line: int, columns: list[_Column], cells: list[str]) -> Row:
    named: dict[str, str] = {}
    for at, field, heading in columns:
        if at < len(cells) and cells[at]:
            name = field if field not in named else heading if heading not in named else f"column {at + 1}"
            named[name] = cells[at]
    unheaded = {f"column {at + 1}": cells[at] for at in range(len(columns), len(cells)) if cells[at]}
    return Row(line, named | unheaded, len(cells))


def _records(name: str, text: str, delimiter: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    ended = False

    def lines() -> Iterator[str]:
        nonlocal ended
        yield from io.StringIO(text)
        ended = True

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    line = 1
    for record in reader:
        if ended and strict:
            raise BadInput(
                f"{name}, line {line}: a quotation mark is never closed. Close it, or export again."
            )
        if any(cells := [cell.strip() for cell in record]):
            yield line, cells
        line = reader.line_num + 1
