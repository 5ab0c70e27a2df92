"""Use cases for connections: add, sync, look at and remove them."""

from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from daywise.assistant.core.context import Context
from daywise.assistant.core.present import Present
from daywise.assistant.core.shelf import Shelf
from daywise.assistant.core.vault import masked, vault_of
from daywise.assistant.sync.connection import (
    CONNECTION,
    Connection,
    collections,
    connections,
    open_source,
    understand,
)
from daywise.assistant.sync.status import Attempt, Status, calendars_of, is_due, statuses
from daywise.errors import BadInput, NotAllowed, NotFound, See, Unavailable
from daywise.schedule.span import to_seconds
from daywise.sync.remote import Collection, Remote, SignInRefused

if TYPE_CHECKING:
    from daywise.assistant.sync.outcome import Deletions
    from daywise.assistant.sync.round import Synced


class Sync:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store

    def add(
        self,
        name: str,
        address: str,
        *,
        user: str = "",
        password: str = "",
        password_command: str = "",
        allow_http: bool = False,
    ) -> Status:
        """Connect a CalDAV account or calendar, a published calendar, a vdir folder, or `google`.

        Adding a name again gives it a new password. Nothing is stored unless it answers.
        """
        from daywise.assistant.sync.discovery import adopt, find_copies

        if not (name := name.strip()) or "/" in name:
            raise BadInput("Give the connection a name, without a slash.")
        wanted, written = understand(name, address, user.strip(), allow_http)
        password = password or written
        wanted, found = self._explore(wanted._replace(password_command=password_command), password)
        with self._store.alone("sync"):
            with closing(open_source(Present(self._context), wanted, password)) as source:
                copies = find_copies(Shelf.of(self._context), source, found)
            old = next(
                (each for each in connections(Present(self._context).stated) if each.key == wanted.key), None
            )
            if old and not any(each.address in old.calendars for each in found):
                raise NotAllowed(
                    f"{old.name} is connected to something else; remove it, or use another name."
                )
            vault = vault_of(self._context)
            if password:
                vault.keep_password(wanted.key, password)
            if wanted.provider.has_secret_address:
                vault.keep_address(wanted.key, wanted.address)
                wanted = wanted._replace(address=masked(wanted.address))
            if old:
                here = {each.id for each in calendars_of(Shelf.of(self._context), old)}
                wanted = wanted._replace(
                    name=old.name, calendars={a: c for a, c in old.calendars.items() if c in here}
                )
            is_one = [each.address.rstrip("/") for each in found] == [wanted.address.rstrip("/")]
            with self._store.writing():
                adopt(self._context, wanted._replace(is_one_calendar=is_one), found, copies)
                self._store.memos.put(
                    "sync", {wanted.key: Attempt(explored=to_seconds(self._context.clock()))}
                )
        return next(each for each in self.status() if each.name == wanted.name)

    def _explore(self, wanted: Connection, password: str) -> tuple[Connection, list[Collection]]:
        fallback = "" if wanted.user else wanted.provider.fallback
        try:
            with closing(open_source(Present(self._context), wanted, password)) as source:
                found = [each for each in collections(wanted, source) if each.address or _is_calendar(source)]
        except Unavailable as error:
            if not fallback or isinstance(error, SignInRefused):
                raise Unavailable(error.message.after(f"{wanted.name}: ")) from error
            found = []
        if not found and fallback:
            return self._explore(wanted._replace(kind=fallback), password)
        if not found:
            raise BadInput(f"{wanted.name}: there is no calendar at that address; check it, and the user.")
        return wanted, found

    def run(
        self, names: Sequence[str] = (), *, deletions: "Deletions" = "ask", at_once: bool = False
    ) -> "list[Synced]":
        """Sync the named connections, or all. One that fails says so in its `error`, and the others go on.

        `at_once` sends changes that notify people without the wait in which undo could stop them.
        """
        from daywise.assistant.sync.round import sync_round

        with self._store.alone("sync"):
            chosen = [self._find(name) for name in names] or connections(Present(self._context).stated)
            return [sync_round(self._context, each, deletions, at_once) for each in chosen]

    def run_due(self) -> None:
        shelf = Shelf.of(self._context)
        if due := [each.name for each in connections(shelf.stated) if is_due(shelf, each)]:
            self.run(due)

    def status(self) -> list[Status]:
        return statuses(Shelf.of(self._context))

    def announce(self) -> list[str]:
        """Tell the webhook of new hard conflicts, and send the digest if it is due. Gives any failure."""
        from daywise.assistant.sync.announcements import announce

        return announce(self._context)

    def remove(self, name: str, *, discard: bool = False) -> None:
        """Disconnect, and drop the copies here. The source and what was learned stay as they are."""
        from daywise.assistant.calendar.calendars import refuse_to_lose_unsent
        from daywise.assistant.calendar.removal import erase_calendar
        from daywise.assistant.core.erasure import erasing

        with self._store.alone("sync"), erasing(self._context) as shelf:
            connection = self._find(name)
            if not discard:
                refuse_to_lose_unsent(shelf.store, calendars_of(shelf, connection))
            for each in calendars_of(shelf, connection):
                erase_calendar(shelf, each.id, each.name, decisions_too=False)
            CONNECTION.put(self._store, {connection.key: None})
            self._store.memos.put("sync", {connection.key: None})
            vault_of(self._context).keep_address(connection.key, "")
            if connection.user:
                vault_of(self._context).keep_password(connection.key, "")

    def _find(self, name: str) -> Connection:
        for each in connections(Present(self._context).stated):
            if each.name.casefold() == name.strip().casefold():
                return each
        raise NotFound(f"There is no connection {name!r}.", See("connections"))


def _is_calendar(source: Remote) -> bool:
    """Of a source that is one item, which any web page could pass for."""
    from daywise.formats.files import decode
    from daywise.formats.ical.document import is_icalendar

    items = source.fetch("", list(source.listing("", {}, "").etags))
    return any(is_icalendar(decode((each.data or b"")[:8192])) for each in items)
