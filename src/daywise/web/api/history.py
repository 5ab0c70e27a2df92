"""What changed, and taking it back."""

from typing import Any

from fastapi import APIRouter, Request
from pydantic import Field
from typing_extensions import TypedDict

from daywise.assistant.overview.history import ChangedEvent, PastChange
from daywise.assistant.shapes import plain_json
from daywise.web import writes
from daywise.web.api.common import Body, Done, shape
from daywise.web.failures import failing
from daywise.web.site import Me

router = APIRouter(tags=["History"])


class Consent(Body):
    notify: bool = False


class Reversal(Consent):
    id: int | None = Field(default=None, description="The change's. Default: the last.")


class Unanswered(Body):
    key: str = Field(description="Its `Idempotency-Key`.")


class Settled(TypedDict):
    made: list[str]


@router.get("/history", response_model=shape(list[PastChange]))
def history(me: Me, last: int = 50, before: int | None = None) -> Any:
    """What changed and by whom, latest first. `before` goes on from an id."""
    return plain_json(me.history.all(last, before), me.zone)


@router.delete("/history", status_code=204)
def clear_history(me: Me) -> None:
    """Erase the history, and all that it kept."""
    me.history.clear()


@router.get("/history/{change}", response_model=shape(list[ChangedEvent]), responses=failing(404))
def changed_events(me: Me, change: int) -> Any:
    """The events that one change touched, and what it did to each."""
    return plain_json(me.history.events(change), me.zone)


@router.post("/history/{change}/restore/{event}", responses=failing(404, 409, 428))
def restore_event(me: Me, change: int, event: str, consent: Consent | None = None) -> Done:
    """Put one event back as it was before a change, even if it has changed since."""
    return {"summary": me.history.restore(change, event, notify=bool(consent and consent.notify))}


@router.post("/undo", responses=failing(404, 409, 428))
def undo(me: Me, which: Reversal | None = None) -> Done:
    """Take back a change, and what was learned from it."""
    which = which or Reversal()
    return {"summary": me.undo(which.id, notify=which.notify)}


@router.post("/redo", responses=failing(404, 409, 428))
def redo(me: Me, which: Reversal | None = None) -> Done:
    """Make a change again that was undone."""
    which = which or Reversal()
    return {"summary": me.redo(which.id, notify=which.notify)}


@router.post("/writes/settle", responses=failing(409))
def settle_write(_: Me, request: Request, write: Unanswered) -> Settled:
    """What a write of the last hour changed, if its answer was lost. One that has not arrived will never be made."""
    return {"made": writes.settle(request, write.key)}
