"""What a server serves: whose data, at which address, and who is asking."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from fastapi import Depends, Request

from daywise.assistant.assistant import Assistant
from daywise.assistant.core.context import Context
from daywise.assistant.hosting.tokens import Bearer
from daywise.store.accounts import Account


class Site(NamedTuple):
    context: Context
    public_url: str = ""
    wake: Callable[[Account], object] = len
    """Called after a user has changed something."""

    @property
    def admin(self) -> Assistant:
        return Assistant(self.context)

    def assistant(self, account: Account) -> Assistant:
        return Assistant(self.context.for_account(account)._replace(surface="web"))


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


async def _bearer(request: Request) -> Bearer:
    bearer: Bearer = request.state.bearer
    return bearer


async def _me(request: Request) -> Assistant:
    assistant: Assistant = request.state.assistant
    return assistant


Here = Annotated[Site, Depends(_site)]
Asker = Annotated[Bearer, Depends(_bearer)]
Me = Annotated[Assistant, Depends(_me)]
