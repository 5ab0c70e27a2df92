"""Remedies as HTTP gives them: in words that suit the web app, and as data."""

from typing import Literal, cast

from typing_extensions import TypedDict

from daywise.errors import PLAIN, Action, Argument, Listing, Remedy, Setting

# The pages show no ids to check, and what they named has most likely gone since they were drawn.
WEB = PLAIN._replace(
    check="It may have gone since; see",
    arguments={
        **PLAIN.arguments,
        "password_command": "Unlock it on the machine that runs Daywise, or connect from a terminal there.",
        "person": "Say which of them you are.",
    },
    actions={**PLAIN.actions, "create_link": "Make a new one on the machine that runs Daywise."},
)

RemedyKind = Literal["see", "check", "give", "configure", "do"]


class RemedyJson(TypedDict):
    """What would put a failure right. `subject` is the id, name or day that it concerns, if any."""

    kind: RemedyKind
    what: Listing | Argument | Setting | Action
    subject: str


def remedy_json(remedy: Remedy) -> RemedyJson:
    return {
        "kind": cast("RemedyKind", remedy.kind),
        "what": remedy.what,
        "subject": printable(remedy.subject),
    }


def printable(text: str) -> str:
    """A request can hold half of a surrogate pair, which no answer can."""
    return text.encode(errors="replace").decode()
