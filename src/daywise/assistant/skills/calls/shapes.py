"""Calls as JSON."""

from datetime import tzinfo

from typing_extensions import TypedDict

from daywise.assistant.calendar.shapes import (
    time_json,
)
from daywise.schedule.call import Call


class CallJson(TypedDict):
    time: str
    caller: str | None
    outcome: str
    duration: int
    name: str


def call_json(call: Call, zone: tzinfo) -> CallJson:
    return {
        "time": time_json(call.time, zone),
        "caller": call.caller or None,
        "outcome": call.outcome,
        "duration": call.seconds,
        "name": call.name,
    }
