"""Secrets that let a browser or a program in. Each is shown once, and only its hash is stored."""

import secrets
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Literal, NamedTuple

import peewee

from daywise.assistant.core.context import Context
from daywise.errors import Check, NotFound
from daywise.schedule.span import DAY, MINUTE, from_seconds, to_seconds
from daywise.store.accounts import Account
from daywise.store.credentials import Credential, holder

Scope = Literal["full", "read", "feed", "calls", "metrics"]
SIGN_IN_LASTS = 30 * DAY
_LINK_LASTS = 10 * MINUTE


class Token(NamedTuple):
    id: str
    name: str
    scope: str
    made: datetime
    expires: datetime | None


class Bearer(NamedTuple):
    account: Account
    id: str
    scope: str


class Tokens:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store

    def create(self, name: str, scope: Scope = "full") -> str:
        """`read` changes nothing; `feed`, `calls` and `metrics` reach only those endpoints."""
        return self._issue(name, scope, None)

    def link(self) -> str:
        """A code that signs one browser in, within ten minutes."""
        return self._issue("", "link", _LINK_LASTS)

    def sign_in(self, browser: str = "Browser") -> str:
        return self._issue(browser, "browser", SIGN_IN_LASTS)

    def all(self) -> list[Token]:
        now = to_seconds(self._context.clock())
        return [
            Token(
                each.id,
                each.name,
                each.scope,
                from_seconds(each.made),
                from_seconds(each.expires) if each.expires else None,
            )
            for each in self._store.credentials.all()
            if each.name and not 0 < each.expires <= now
        ]

    def revoke(self, token: str) -> None:
        """By its id."""
        with self._store.writing():
            if not any(
                each.id == token and each.scope != "password" for each in self._store.credentials.all()
            ):
                raise NotFound("There is no token with that id.", Check("tokens", token))
            self._store.credentials.delete(token)

    def _issue(self, name: str, scope: str, lasts: timedelta | None) -> str:
        secret, now = secrets.token_hex(32), self._context.clock()
        expires = to_seconds(now + lasts) if lasts else 0
        label = name.strip()[:100] or ("" if scope == "link" else scope)
        with self._store.writing():
            self._store.credentials.put(
                Credential(secrets.token_hex(4), _hashed(secret), scope, label, to_seconds(now), expires)
            )
        return secret


def identify(database: peewee.Database, secret: str, now: datetime) -> Bearer | None:
    found = holder(database, _hashed(secret))
    if found is None or 0 < found[1].expires <= to_seconds(now):
        return None
    return Bearer(found[0], found[1].id, found[1].scope)


def _hashed(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
