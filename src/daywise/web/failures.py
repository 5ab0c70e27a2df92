"""Errors as HTTP answers: a status, and one line in `error`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from daywise import errors
from daywise.web.remedies import WEB, printable, remedy_json

_STATUS = (
    (errors.OverLimit, 413),
    (errors.BadInput, 400),
    (errors.TooManyAttempts, 429),
    (errors.NotAllowed, 403),
    (errors.NotFound, 404),
    (errors.Stale, 409),
    (errors.NeedsConfirmation, 428),
    (errors.DaywiseError, 503),
)


class StaleSuggestion(errors.Stale):
    fresh: Any = None


@contextmanager
def offering_fresh(fresh: Callable[[], Any]) -> Iterator[None]:
    """A stale suggestion is answered with the one that holds now, or with null if none is needed."""
    try:
        yield
    except errors.Stale as error:
        stale = StaleSuggestion(error.message)
        with suppress(errors.Stale, errors.NotFound):
            stale.fresh = fresh()
        raise stale from error


def respond(status: int, message: str, **more: Any) -> JSONResponse:
    challenge = {"www-authenticate": "Bearer"} if status == 401 else None
    said = errors.Message(message)
    body = {"error": printable(said.worded(WEB)), "remedy": said.remedy and remedy_json(said.remedy), **more}
    return JSONResponse(body, status, challenge)


def failure(error: errors.DaywiseError) -> JSONResponse:
    status = next(status for kind, status in _STATUS if isinstance(error, kind))
    return respond(
        status, error.message, **({"fresh": error.fresh} if isinstance(error, StaleSuggestion) else {})
    )


def handle_failures(app: FastAPI) -> None:
    @app.exception_handler(errors.DaywiseError)
    async def ours(_: Request, error: errors.DaywiseError) -> JSONResponse:
        return failure(error)

    @app.exception_handler(HTTPException)
    async def of_http(_: Request, error: HTTPException) -> JSONResponse:
        return respond(error.status_code, error.detail)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        return respond(400, f"{'.'.join(map(str, first['loc']))}: {first['msg']}. See /api/openapi.json.")
