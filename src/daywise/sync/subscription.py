"""A calendar published at an address: one item, which takes no writes."""

import json
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256

import niquests

from daywise.errors import Unavailable
from daywise.sync.network import reporting_silence
from daywise.sync.remote import Collection, Item, Listing, Refused

_HREF = "calendar"
_CONDITIONS = {"etag": "if-none-match", "last-modified": "if-modified-since"}
# How Google's secret addresses and Outlook's published calendars look. Others are taken to be public.
_PERSONAL = ("/private-", "/owa/calendar/")


class Subscription:
    def __init__(self, session: niquests.Session, url: str, user: str, password: str) -> None:
        self._session, self._url = session, url
        self._sign_in = (user, password) if user else None
        self._item: Item | None = None

    def close(self) -> None:
        self._session.close()

    def collections(self) -> list[Collection]:
        return [Collection("", "", read_only=True, shared=not any(mark in self._url for mark in _PERSONAL))]

    def listing(self, collection: str, known: Mapping[str, str], token: str) -> Listing:
        conditions = json.loads(token) if token and known.get(_HREF) else {}
        with reporting_silence():
            answer = self._session.get(self._url, headers=conditions, auth=self._sign_in)
        if answer.status_code == 304 and conditions:
            return Listing(dict(known), token)
        data = answer.content or b""
        if answer.status_code != 200 or not data:
            raise Unavailable(
                f"The address gave no calendar (status {answer.status_code}); check that it is still published."
            )
        self._item = Item(_HREF, sha256(data).hexdigest(), data)
        again = {asked: answer.headers[told] for told, asked in _CONDITIONS.items() if told in answer.headers}
        return Listing({_HREF: self._item.etag}, json.dumps(again))

    def fetch(self, collection: str, hrefs: Sequence[str]) -> Iterator[Item]:
        return iter([self._item] if self._item and hrefs else [])

    def put(self, collection: str, href: str, text: str, etag: str | None) -> str:
        raise Refused("A subscription takes no changes.")

    def delete(self, collection: str, href: str, etag: str) -> None:
        self.put(collection, href, "", etag)
