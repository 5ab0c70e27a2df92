"""A CalDAV account. The caldav library signs in, discovers and carries the requests.

Its object layer is left out: it rewrites an event's text, and saves unconditionally without a strong ETag.
"""

import logging
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from posixpath import basename
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urljoin, urlsplit
from xml.sax.saxutils import escape

import niquests
from caldav.collection import Principal
from caldav.davclient import DAVClient
from caldav.lib.error import AuthorizationError, DAVError, RateLimitError
from caldav.lib.url import URL

from daywise.errors import Unavailable
from daywise.sync.network import SECONDS_OF_SILENCE, reporting_silence
from daywise.sync.remote import ChangedMeanwhile, Collection, CollectionGone, Item, Listing, Refused

_SPACES = {"d": "DAV:", "c": "urn:ietf:params:xml:ns:caldav"}
_DECLARED = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in _SPACES.items())
_DESCRIBING = (
    "<d:resourcetype/><d:displayname/><d:owner/><d:current-user-principal/><d:current-user-privilege-set/>"
)
_WRITING = {"{DAV:}all", "{DAV:}write", "{DAV:}write-content"}
_ABSENT = (404, 410)
_ITEMS_A_REQUEST = 500

# Its warnings quote whole answers, events and all.
logging.getLogger("caldav").disabled = True


class _Answer(NamedTuple):
    """One response of a multistatus."""

    href: str
    element: Any

    @property
    def name(self) -> str:
        return unquote(basename(self.href))

    @property
    def status(self) -> int:
        return int((self.element.findtext("d:status", "", _SPACES) or "HTTP 200").split()[1])

    def is_about(self, collection: str) -> bool:
        return unquote(self.href).rstrip("/").endswith(unquote(urlsplit(collection).path.rstrip("/")))

    def text(self, path: str) -> str:
        return str(self.element.findtext(f"d:propstat/d:prop/{path}", "", _SPACES) or "")

    def tags(self, path: str) -> set[str]:
        return {each.tag for each in self.element.iterfind(f"d:propstat/d:prop/{path}/*", _SPACES)}


class DavAccount:
    """An item's href is its file name, which servers spell in one way only."""

    def __init__(
        self, session: niquests.Session, url: str, user: str, password: str, bearer: bool = False
    ) -> None:
        self._url, self._user = url, user
        # Google is the one server that takes a bearer token, and it does not know If-None-Match.
        self._checks_absence_first = bearer
        self._client: Any = DAVClient(
            url, username=None if bearer else user or None, password=password or None,
            auth_type="bearer" if bearer else None, timeout=SECONDS_OF_SILENCE, huge_tree=True, enable_rfc6764=False,
        )  # fmt: skip
        self._client.session = session

    def close(self) -> None:
        self._client.close()

    def collections(self) -> list[Collection]:
        """The calendar at the address, or else all of the account's."""
        with _reporting():
            return (
                self._described(self._url)
                or self._in_account(self._url)
                or self._in_account(self._well_known())
            )

    def _in_account(self, url: str) -> list[Collection]:
        self._client.url = URL.objectify(url)
        try:
            found = self._client.get_calendars(Principal(self._client))
        except AuthorizationError:
            raise
        except (
            DAVError,
            AttributeError,
            LookupError,
            TypeError,
            ValueError,
        ):  # What a web page makes it raise.
            return []
        return [one for each in found for one in self._described(str(each.url))]

    def _well_known(self) -> str:
        """RFC 6764. The password follows only within the domain that the person named, and never out of TLS."""
        given = urlsplit(self._url)
        moved = self._client.session.get(urljoin(self._url, "/.well-known/caldav"), allow_redirects=False)
        found = urlsplit(urljoin(moved.url, moved.headers.get("location", "")))
        if given.scheme not in ("http", found.scheme) or not f".{found.hostname}".endswith(
            f".{given.hostname}"
        ):
            return self._url
        return str(found.geturl())

    def _described(self, url: str) -> list[Collection]:
        found = []
        for each in _answers(self._ask("PROPFIND", url, "d:propfind", f"<d:prop>{_DESCRIBING}</d:prop>", 0)):
            if f"{{{_SPACES['c']}}}calendar" in each.tags("d:resourcetype"):
                address = urljoin(url, each.href).rstrip("/") + "/"
                granted = each.tags("d:current-user-privilege-set/d:privilege")
                owner, me = (
                    each.text(f"d:{who}/d:href").strip("/") for who in ("owner", "current-user-principal")
                )
                name = each.text("d:displayname").strip() or unquote(basename(address.rstrip("/")))
                shared = bool(self._user and owner and me) and unquote(basename(owner)) != unquote(
                    basename(me)
                )
                found.append(Collection(address, name, bool(granted) and not granted & _WRITING, shared))
        return found

    def listing(self, collection: str, known: Mapping[str, str], token: str) -> Listing:
        with _reporting():
            if token and (changed := self._since(collection, known, token)):
                return changed._replace(continues=True)
            full = self._since(collection, {}, "") or self._whole(collection)
            return full._replace(token_refused=bool(token))

    def _since(self, collection: str, known: Mapping[str, str], token: str) -> Listing | None:
        """None if the server has forgotten the token, has no such thing, or cuts its answer short."""
        body = f"<d:sync-token>{escape(token)}</d:sync-token><d:sync-level>1</d:sync-level>"
        try:
            answer = self._ask(
                "REPORT", collection, "d:sync-collection", f"{body}<d:prop><d:getetag/></d:prop>", 0
            )
        except AuthorizationError:
            return None
        changes = _answers(answer)
        if answer.status != 207 or any(each.status not in (200, 404) for each in changes):
            return None
        etags = dict(known)
        for each in _members(changes, collection):
            if each.status == 404:
                etags.pop(each.name, None)
            else:
                etags[each.name] = each.text("d:getetag")
        return Listing(etags, answer.tree.findtext("d:sync-token", "", _SPACES))

    def _whole(self, collection: str) -> Listing:
        answer = self._ask("PROPFIND", collection, "d:propfind", "<d:prop><d:getetag/></d:prop>", 1)
        found = _answers(answer)
        if answer.status in _ABSENT or any(
            each.status in _ABSENT and each.is_about(collection) for each in found
        ):
            raise CollectionGone("The server no longer has this calendar.")
        _expect(answer, 207)
        if any(each.status != 200 for each in found):
            raise Unavailable("The server listed only part of the calendar; try again later.")
        return Listing({each.name: each.text("d:getetag") for each in _members(found, collection)})

    def fetch(self, collection: str, hrefs: Sequence[str]) -> Iterator[Item]:
        batches = [hrefs[at : at + _ITEMS_A_REQUEST] for at in range(0, len(hrefs), _ITEMS_A_REQUEST)]
        # One request at a time, but the server prepares the next answer while this one is being read.
        reader = ThreadPoolExecutor(1)
        try:
            for items in reader.map(partial(self._multiget, collection), batches):
                yield from items
        finally:
            reader.shutdown(cancel_futures=True)

    def _multiget(self, collection: str, hrefs: Sequence[str]) -> list[Item]:
        folder = escape(urlsplit(collection).path)
        paths = "".join(f"<d:href>{_url(folder, each)}</d:href>" for each in hrefs)
        body = f"<d:prop><d:getetag/><c:calendar-data/></d:prop>{paths}"
        with _reporting():
            found = {
                each.name: Item(each.name, each.text("d:getetag"), data.encode())
                for each in _answers(
                    _expect(self._ask("REPORT", collection, "c:calendar-multiget", body, 1), 207)
                )
                if (data := each.text("c:calendar-data"))
            }
            return [found.get(href) or self._get(collection, href) for href in hrefs]

    def _get(self, collection: str, href: str) -> Item:
        """Only a plain "not found" counts as a deletion."""
        answer = _expect(self._client.request(_url(collection, href)), 200, *_ABSENT)
        return Item(
            href, answer.headers.get("etag", ""), answer.raw.encode() if answer.status == 200 else None
        )

    def put(self, collection: str, href: str, text: str, etag: str | None) -> str:
        headers = {"Content-Type": "text/calendar; charset=utf-8"}
        with _reporting():
            if etag is not None:
                headers["If-Match"] = etag
            elif not self._checks_absence_first:
                headers["If-None-Match"] = "*"
            elif self._get(collection, href).data is not None:
                raise ChangedMeanwhile
            new: str = self._write("PUT", _url(collection, href), text, headers).headers.get("etag", "")
        return "" if new.startswith("W/") else new

    def delete(self, collection: str, href: str, etag: str) -> None:
        with _reporting():
            self._write("DELETE", _url(collection, href), "", {"If-Match": etag})

    def _write(self, method: str, url: str, text: str, headers: dict[str, str]) -> Any:
        try:
            answer = self._client.request(url, method, text, headers)
        except AuthorizationError:
            raise Refused("The server does not allow that change.") from None
        if answer.status == 412 or (answer.status in _ABSENT and "If-Match" in headers):
            raise ChangedMeanwhile
        if answer.status in range(400, 500):
            raise Refused(f"The server refused it with status {answer.status}.")
        return _expect(answer, 200, 201, 204)

    def _ask(self, method: str, url: str, root: str, body: str, depth: int) -> Any:
        document = f'<?xml version="1.0" encoding="utf-8"?><{root} {_DECLARED}>{body}</{root}>'
        return self._client.request(url, method, document, {"Depth": str(depth)})


def _url(collection: str, href: str) -> str:
    return collection + quote(href, safe="@")


def _answers(answer: Any) -> list[_Answer]:
    found = (
        answer.tree.iterfind("d:response", _SPACES)
        if answer.status == 207 and answer.tree is not None
        else ()
    )
    return [_Answer(each.findtext("d:href", "", _SPACES).strip(), each) for each in found]


def _members(answers: list[_Answer], collection: str) -> Iterator[_Answer]:
    return (each for each in answers if not each.href.endswith("/") and not each.is_about(collection))


def _expect(answer: Any, *statuses: int) -> Any:
    if answer.status not in statuses:
        raise Unavailable(
            f"The server answered with status {answer.status}; check the address, or try later."
        )
    return answer


@contextmanager
def _reporting() -> Iterator[None]:
    try:
        with reporting_silence():
            yield
    except AuthorizationError:
        raise Unavailable("The server refused the sign-in; check the user and the app password.") from None
    except RateLimitError:
        raise Unavailable("The server is busy; try again later.") from None
    except (DAVError, SyntaxError, ValueError, LookupError):
        raise Unavailable("The server's answer is not CalDAV; check the address.") from None
