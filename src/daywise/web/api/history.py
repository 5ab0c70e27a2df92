"""What changed, and taking it back."""

from fastapi import APIRouter

from daywise.web.api.common import Done
from daywise.web.site import Me

router = APIRouter(tags=["History"])


@router.post("/undo")
def undo(me: Me) -> Done:
    """Take back the last change, and what was learned from it."""
    return {"summary": me.undo()}
