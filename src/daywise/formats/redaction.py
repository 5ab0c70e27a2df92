"""A copy of calendars that shows a fault and tells nothing else."""

import secrets
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from daywise.errors import BadInput
from daywise.formats.calendars import SUFFIXES, calendar_text
from daywise.formats.files import File, files_under, is_archive, opened, unpack
from daywise.formats.ical.document import is_icalendar
from daywise.formats.ical.masks import Masks


class Redacted(NamedTuple):
    text: str
    """iCalendar, one file after another."""
    me: list[str]
    """What stands for the person's own addresses in it."""
    left_out: list[str]
    """The names of files that are not iCalendar."""


def redact(sources: Sequence[Path | str | File], me: Sequence[str] = (), salt: bytes = b"") -> Redacted:
    """From iCalendar files, folders and archives. The salt is random unless given, and is not kept."""
    masks, broken = Masks(salt or secrets.token_bytes()), list[tuple[str, str]]()
    texts, left_out = [], []
    for file in (file for source in sources for file in _files(source, broken)):
        if is_icalendar(text := calendar_text(file.data)):
            texts.append(masks.calendar(text.removesuffix("\n") + "\n"))
        else:
            left_out.append(file.name)
    if not texts:
        raise BadInput("Only iCalendar can be redacted; give .ics files, or a folder or archive of them.")
    text = "".join(texts).replace("\n", "\r\n")
    return Redacted(text, list(map(masks.person, me)), left_out + [name for name, _ in broken])


def _files(source: Path | str | File, broken: list[tuple[str, str]]) -> Iterator[File]:
    is_folder = not isinstance(source, File) and Path(source).is_dir()
    for file in opened(files_under(Path(str(source)), SUFFIXES) if is_folder else [source]):
        yield from unpack(file, (*SUFFIXES, ".csv"), broken) if is_archive(file) else [file]
