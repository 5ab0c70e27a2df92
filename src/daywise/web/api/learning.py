"""What was learned, and stated rules."""

from typing import Annotated, Any

from fastapi import APIRouter, Query

from daywise.assistant.learning import Insights
from daywise.assistant.overview.learning import Learned
from daywise.assistant.shapes import plain_json
from daywise.assistant.skills.conflicts.rule_reach import StatedRule
from daywise.web.api.common import Body, shape
from daywise.web.failures import failing
from daywise.web.site import Me

router = APIRouter(tags=["Learning"])


class RuleText(Body):
    text: str


@router.get("/insights", response_model=shape(Insights))
def insights(
    me: Me,
    episodes: Annotated[int, Query(ge=0, le=10_000)] = 50,
    before: Annotated[int | None, Query(ge=1, le=2**31 - 1)] = None,
    arrivals: Annotated[bool, Query(description="False leaves only the episodes that are decisions.")] = True,
) -> Any:
    """What was learned, how often the first fix is taken, and the latest episodes. `before` goes on from an id."""
    return plain_json(me.learning.insights(episodes, before, arrivals=arrivals), me.zone)


@router.post("/learn", response_model=shape(list[Learned]))
def learn(me: Me, rebuild: bool = False) -> Any:
    """Run pending learning now."""
    return plain_json(me.learning.learn(rebuild), me.zone)


@router.delete("/decisions/{decision}", status_code=204, responses=failing(404))
def forget(me: Me, decision: int) -> None:
    """Erase a decision and what was learned from it."""
    me.learning.forget([decision])


@router.delete("/decisions", status_code=204)
def forget_all(me: Me) -> None:
    """Erase every decision."""
    me.learning.forget(None)


@router.get("/rules", response_model=shape(list[StatedRule]))
def rules(me: Me) -> Any:
    """The rules that you stated, and the events that each matches."""
    return plain_json(me.learning.rules(), me.zone)


@router.post("/rules", status_code=201, response_model=shape(StatedRule))
def add_rule(me: Me, rule: RuleText) -> Any:
    """State a rule, like "Family outranks Gym"."""
    return plain_json(me.learning.add_rule(rule.text), me.zone)


@router.delete("/rules/{rule}", status_code=204, responses=failing(404))
def remove_rule(me: Me, rule: str) -> None:
    """Withdraw a rule."""
    me.learning.remove_rule(rule)
