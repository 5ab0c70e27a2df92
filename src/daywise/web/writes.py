"""What holds for every write: its answer names the changes that it made, and a repeat of it is harmless."""

import json

import anyio
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from daywise.assistant.assistant import Assistant
from daywise.errors import DaywiseError, See, Stale
from daywise.store.change_log import LoggedChange
from daywise.web.failures import failure, respond
from daywise.web.guard import KEY_HEADER
from daywise.web.receipts import Receipt

ABOUT_WRITES = """\
A write's answer names the changes that it made in `Daywise-Change`, as `POST /api/undo` takes them.
With an `Idempotency-Key` header, a repeat within the hour changes nothing and gets the same answer,
or 409 if the change has been undone since."""

_SECONDS_TO_WAIT = 60
_SECONDS_BETWEEN_LOOKS = 0.2
_UNFINISHED = "That was asked for already, and has not finished."


class Writes:
    """Goes inside the guard, which has said who is asking."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") in (None, "GET", "HEAD") or "assistant" not in scope.get("state", ()):
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        try:
            if key := request.headers.get("idempotency-key"):
                answer = await self._once(request, key)
            else:
                answer = await self._run(request, receive)
        except DaywiseError as error:
            answer = failure(error)
        except HTTPException as refusal:
            answer = respond(refusal.status_code, refusal.detail)
        return await answer(scope, receive, send)

    async def _once(self, request: Request, key: str) -> Response:
        content, receive = await _content(request)
        asked = f"{request.method} {request.url.path}?{request.url.query}\n"
        receipt = _receipt(request, key, asked.encode() + content)
        deadline = anyio.current_time() + _SECONDS_TO_WAIT
        while not await run_in_threadpool(receipt.claim):
            if kept := await run_in_threadpool(receipt.answer):
                return await run_in_threadpool(_replayed, request.state.assistant, _unpacked(kept))
            if anyio.current_time() > deadline:
                raise Stale(_UNFINISHED, See("history"))
            await anyio.sleep(_SECONDS_BETWEEN_LOOKS)
        # A crash leaves the claim standing, since nobody knows how far the request got.
        answer = await self._run(request, receive)
        if answer.status_code < 400 or "daywise-change" in answer.headers:
            await run_in_threadpool(receipt.keep, _packed(answer))
        else:
            await run_in_threadpool(receipt.release)
        return answer

    async def _run(self, request: Request, receive: Receive) -> Response:
        changes: list[int] = []
        sent: list[Message] = []

        async def hold(message: Message) -> None:
            sent.append(message)

        request.state.assistant = Assistant(
            request.state.assistant.context._replace(on_change=changes.append)
        )
        await self._app(request.scope, receive, hold)
        start, *pieces = sent
        answer = Response(b"".join(each.get("body", b"") for each in pieces), start["status"])
        answer.raw_headers = MutableHeaders(scope=start).raw
        if changes:
            answer.headers["daywise-change"] = ",".join(map(str, changes))
        return answer


def settle(request: Request, key: str) -> list[str]:
    """The changes that the sender's write with this key made, and that stand. One that is yet to arrive is barred."""
    receipt = _receipt(request, key, b"")
    if receipt.bar():
        return []
    if not (kept := receipt.answer()):
        raise Stale(_UNFINISHED, See("history"))
    return [each.summary for each in _changes(request.state.assistant, _unpacked(kept)) if not each.undone]


def _receipt(request: Request, key: str, asked: bytes) -> Receipt:
    headers = request.headers
    token = headers.get("authorization") or request.query_params.get("token") or headers.get(KEY_HEADER, "")
    return Receipt(request.state.assistant.context.store, token, key, asked)


def _changes(me: Assistant, answer: Response) -> list[LoggedChange]:
    numbers = answer.headers.get("daywise-change", "").split(",")
    return me.history.among(int(each) for each in numbers if each)


def _replayed(me: Assistant, answer: Response) -> Response:
    if undone := next((each for each in _changes(me, answer) if each.undone), None):
        raise Stale(
            f'"{undone.summary}" was done, and has been undone since; ask again if you still want it.'
        )
    return answer


async def _content(request: Request) -> tuple[bytes, Receive]:
    """What tells this request's body from another's, and a way for the route still to read it."""
    if request.headers.get("content-type", "").startswith("multipart/"):
        # An upload may be huge, and its boundary differs each time that it is sent.
        return request.headers.get("content-length", "").encode(), request.receive
    body = await request.body()
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receive() -> Message:
        return unread.pop() if unread else await request.receive()

    return body, receive


def _packed(answer: Response) -> bytes:
    return json.dumps([answer.status_code, dict(answer.headers)]).encode() + b"\n" + answer.body


def _unpacked(packed: bytes) -> Response:
    head, _, body = packed.partition(b"\n")
    return Response(body, *json.loads(head))
