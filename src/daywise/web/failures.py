"""Errors as HTTP answers: a status, one line in `error`, and its remedy as data."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, get_args, get_type_hints

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from typing_extensions import TypedDict

from daywise import errors
from daywise.web.remedies import WEB, RemedyJson, printable, remedy_json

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
MEANINGS = {
    400: "Something in the request, a file or a setting cannot be understood.",
    401: "The token, link or password is missing or wrong.",
    403: "That is not allowed: for this token, from this origin, or on what is not yours to change.",
    404: "An id or a name matches nothing.",
    409: "Things have changed since, and nothing was done. `fresh` holds what stands now, or null.",
    413: "The input is past a limit.",
    421: "The server does not answer to that host name.",
    428: "Other people would be told, or events deleted from a server. Repeat the request with `notify`.",
    429: "A password was wrong too often lately.",
    503: "The database or a configured service did not answer.",
}

Responses = dict[int | str, dict[str, Any]]


class Failure(TypedDict):
    error: str
    remedy: RemedyJson | None


def failing(*statuses: int, fresh: Any = None) -> Responses:
    """The failures that only some routes have, for the schema. `fresh` is the type of what a 409 offers."""
    return {
        status: {"description": MEANINGS[status], "model": _stale(fresh) if status == 409 else Failure}
        for status in statuses
    }


@cache
def _stale(fresh: Any) -> Any:
    name = "".join(each.__name__.removesuffix("Json") for each in (*get_args(fresh), fresh) if each)
    fields = get_type_hints(Failure) | {"fresh": fresh and fresh | None}
    return TypedDict(f"Stale{name.replace('list', 'List')}", fields)  # type: ignore[operator]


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
    fresh = error.fresh if isinstance(error, StaleSuggestion) else None
    return respond(status, error.message, **({"fresh": fresh} if status == 409 else {}))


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
