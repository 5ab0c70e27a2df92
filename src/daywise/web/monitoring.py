"""Health, metrics and the request log. A route is known by its pattern, never by what was asked."""

import time

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, Gauge, Histogram, generate_latest
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from daywise.assistant.hosting.logs import log
from daywise.errors import NotAllowed, Unavailable
from daywise.store.accounts import Accounts
from daywise.web.site import Here, Me

router = APIRouter(include_in_schema=False)

_SECONDS = Histogram("daywise_request_seconds", "Time to answer a request.", ["method", "route", "status"])
_USERS = Gauge("daywise_users", "Accounts, the admin's included.")
_OVERDUE = Gauge("daywise_upkeep_due", "Users whose sync or learning waits for a worker.")
_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"}


@router.get("/health")
def health(site: Here) -> dict[str, str]:
    try:
        Accounts(site.context.store.database).numbered(0)
    except Unavailable:
        raise Unavailable("The database does not answer.") from None
    return {"status": "ok"}


@router.get("/metrics")
def metrics(me: Me) -> Response:
    if me.context.hosted:
        raise NotAllowed("Only the admin's token reads the metrics.")
    accounts = Accounts(me.context.store.database)
    _USERS.set(accounts.count())
    _OVERDUE.set(accounts.count_due(int(time.time())))
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


class Observer:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began = time.perf_counter()

        async def observing(message: Message) -> None:
            if message["type"] == "http.response.start":
                seconds, bearer = time.perf_counter() - began, scope.get("state", {}).get("bearer")
                method = scope["method"] if scope["method"] in _METHODS else "other"
                request = {
                    "method": method,
                    "route": getattr(scope.get("route"), "path", ""),
                    "status": message["status"],
                }
                _SECONDS.labels(**request).observe(seconds)
                log.info(
                    "request",
                    extra={
                        "fields": request
                        | {"ms": round(1000 * seconds), "user": bearer and bearer.account.id}
                    },
                )
            await send(message)

        await self._app(scope, receive, observing)
