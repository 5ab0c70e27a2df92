"""Running the application, with one thread for the work that nobody waits for, unless workers do it."""

import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

import uvicorn

from daywise.assistant.assistant import Assistant
from daywise.assistant.core.context import Context, no_progress
from daywise.assistant.hosting.jobs import Jobs
from daywise.assistant.hosting.logs import logging_failures
from daywise.assistant.hosting.upkeep import keep_up
from daywise.errors import Give, Unavailable
from daywise.store.accounts import Account, Accounts
from daywise.store.database import is_postgres
from daywise.web.app import create_app
from daywise.web.site import Site

_SECONDS_BETWEEN_ROUNDS = 10
# Someone who has just decided one thing is about to decide the next, and should not share the processor.
_SECONDS_TO_SETTLE = 2


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise Unavailable(f"Cannot listen on {host}:{port}: {error.strerror}.", Give("port")) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def local_address(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://{'[::1]' if ':' in host else '127.0.0.1'}:{port}"


@contextmanager
def serving(assistant: Assistant, listener: socket.socket) -> Iterator[uvicorn.Server]:
    """Call `run([listener])` on what it yields."""
    context = assistant.context._replace(progress=no_progress)
    database = context.store.database
    with nullcontext(Jobs(context).wake) if is_postgres(database) else _keeping_up(context) as wake:
        app = create_app(Site(context, assistant.settings.get("public_url").value, wake))
        # An access log would hold search words and the tokens of feeds.
        yield uvicorn.Server(uvicorn.Config(app, access_log=False, log_config=None, server_header=False))


@contextmanager
def _keeping_up(context: Context) -> Iterator[Callable[[Account], None]]:
    stopped, last_change = threading.Event(), 0.0

    def wake(_: Account) -> None:
        nonlocal last_change
        last_change = time.monotonic()

    def run() -> None:
        last_round = 0.0
        while not stopped.wait(1):
            now = time.monotonic()
            settled = last_round < last_change < now - _SECONDS_TO_SETTLE
            if settled or now - last_round > _SECONDS_BETWEEN_ROUNDS:
                last_round = now
                with logging_failures():
                    for account in Accounts(context.store.database).all():
                        with logging_failures(account.id):
                            keep_up(context.for_account(account))

    threading.Thread(target=run, name="upkeep", daemon=True).start()
    try:
        yield wake
    finally:
        stopped.set()
