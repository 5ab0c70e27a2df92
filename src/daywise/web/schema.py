"""The OpenAPI schema, with what FastAPI cannot see: the guard, and how failures are answered."""

import re
from typing import Any

from fastapi import FastAPI
from fastapi.routing import APIRoute

from daywise.web.failures import MEANINGS, Failure
from daywise.web.guard import NARROW, OPEN

# The guard, the database or a broken setting can stop any request.
_ANYWHERE = (400, 403, 413, 421, 503)
_FAILURE = {"application/json": {"schema": {"$ref": f"#/components/schemas/{Failure.__name__}"}}}
_SCHEMES = {
    "bearer": {"type": "http", "scheme": "bearer"},
    "narrowToken": {
        "type": "apiKey",
        "in": "query",
        "name": "token",
        "description": "Only a token with the scope `feed` or `calls`.",
    },
}


class Described(FastAPI):
    def openapi(self) -> dict[str, Any]:
        document = super().openapi()
        document["components"]["securitySchemes"] = _SCHEMES
        for name in ("HTTPValidationError", "ValidationError"):
            document["components"]["schemas"].pop(name, None)
        for path, operations in document["paths"].items():
            for operation in operations.values():
                _complete(path, operation)
        return document


def _complete(path: str, operation: dict[str, Any]) -> None:
    responses = operation["responses"]
    responses.pop("422", None)
    for status in _ANYWHERE if path in OPEN else (*_ANYWHERE, 401):
        responses[str(status)] = {"description": MEANINGS[status], "content": _FAILURE}
    operation["responses"] = dict(sorted(responses.items()))
    if path not in OPEN:
        is_narrow = any(path in each for each in NARROW.values())
        operation["security"] = [{"bearer": []}, *[{"narrowToken": []}] * is_narrow]


def operation_id(route: APIRoute) -> str:
    """Like `patchEventsByEvent`. It comes from the method and the path, so no renamed function changes it."""
    words = re.findall("[a-z]+", route.path.removeprefix("/api").replace("{", "by-"))
    return min(route.methods or ()).lower() + "".join(map(str.capitalize, words))
