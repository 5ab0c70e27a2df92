"""Logs as lines of JSON. An exception's own message may quote an event, so only its type and place are kept."""

import json
import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from daywise.errors import DaywiseError

log = logging.getLogger("daywise")


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # Other libraries put addresses and values into a message's arguments, so those are left out.
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": str(record.msg).strip()
            if record.name.startswith(("daywise", "uvicorn", "huey"))
            else "",
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[0]:
            frames = traceback.extract_tb(record.exc_info[2])[-8:]
            line |= {
                "error": record.exc_info[0].__name__,
                "at": [f"{Path(each.filename).name}:{each.lineno}" for each in frames],
            }
        return json.dumps(line)


def log_as_json(requests_too: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Json())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    log.setLevel(logging.INFO if requests_too else logging.WARNING)


@contextmanager
def logging_failures(user: int | None = None) -> Iterator[None]:
    """For background work, which is tried again later."""
    try:
        yield
    except Exception as error:
        level = logging.WARNING if isinstance(error, DaywiseError) else logging.ERROR
        log.log(level, "upkeep failed", exc_info=True, extra={"fields": {"user": user}})
