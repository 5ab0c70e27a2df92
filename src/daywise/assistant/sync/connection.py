"""A connection: what the person gave to reach their calendars, and opening it."""

import re
import subprocess
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple
from urllib.parse import unquote, urlsplit

from daywise.assistant.core.context import Context
from daywise.assistant.core.options import parse_networks
from daywise.assistant.core.present import Present
from daywise.assistant.core.statements import Statements
from daywise.assistant.core.vault import vault_of
from daywise.errors import BadInput, Do, Give, NotAllowed, Unavailable
from daywise.sync.remote import Source

if TYPE_CHECKING:
    from daywise.sync.network import Reach

Kind = Literal["caldav", "google", "vdir", "subscription"]
_LOOPBACK = {"localhost", "127.0.0.1", "::1"}
_SECONDS_FOR_A_PASSWORD = 120


class Connection(NamedTuple):
    name: str
    kind: Kind
    address: str
    """A subscription's is a secret, so as stored it is masked."""
    user: str = ""
    password_command: str = ""
    calendars: dict[str, str] = {}  # noqa: RUF012
    """By the address of each calendar ever found there, its id here. One that was removed here stays listed."""
    is_one_calendar: bool = False
    """Whether the address is a calendar's, and not an account's or a folder of them."""

    @property
    def key(self) -> str:
        return f"connection {self.name.casefold()}"

    @property
    def variable(self) -> str:
        return "DAYWISE_PASSWORD_" + re.sub(r"\W", "_", self.name).upper()


def connections(stated: Statements) -> list[Connection]:
    return sorted((Connection(**each) for each in stated["connection"].values()), key=lambda each: each.key)


def understand(name: str, address: str, user: str, allow_http: bool) -> tuple[Connection, str]:
    """Also gives a password that was written into the address."""
    address = re.sub(r"^webcals?://", "https://", written := address.strip(), flags=re.I)
    if address.lower() == "google":
        from daywise.sync.google import account_url

        if "@" not in user:
            raise BadInput("The Google account's address is missing.", Give("user"))
        return Connection(name, "google", account_url(user), user), ""
    if "://" not in address or address.startswith("file://"):
        folder = Path(unquote(address[7:]) if address.startswith("file://") else address).expanduser()
        return Connection(name, "vdir", str(folder.absolute())), ""
    try:
        parts = urlsplit(address)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise BadInput("Give an https:// or webcal:// address, a folder, or the word google.")
    user = user or unquote(parts.username or "")
    if user and parts.scheme == "http" and parts.hostname not in _LOOPBACK and not allow_http:
        raise BadInput("Over http:// the password would travel in the clear.", Give("allow_http"))
    kind: Kind = "subscription" if written != address or parts.path.lower().endswith(".ics") else "caldav"
    bare = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
    return Connection(name, kind, bare, user), unquote(parts.password or "")


def open_source(present: Present, connection: Connection, password: str = "") -> Source:
    # A restored backup can hold any connection, so this is checked at each use.
    if present.context.hosted and (connection.kind == "vdir" or connection.password_command):
        raise NotAllowed("A hosted Daywise neither reads its machine's folders nor runs its commands.")
    if connection.kind == "vdir":
        from daywise.sync.vdir import Vdir

        return Vdir(connection.address)
    from daywise.sync.network import open_session

    password = password or (_password(present.context, connection) if connection.user else "")
    session = open_session(reach_of(present))
    if connection.kind == "subscription":
        from daywise.sync.subscription import Subscription

        masked = connection.address.endswith("/...")
        address = vault_of(present.context).address(connection.key) if masked else connection.address
        if not address:
            raise Unavailable("Its address is not kept in backups.", Do("reconnect", connection.name))
        return Subscription(session, address, connection.user, password)
    from daywise.sync.dav import DavAccount
    from daywise.sync.google import access_token

    if connection.kind == "google":
        password = access_token(session, password)
    return DavAccount(
        session, connection.address, connection.user, password, bearer=connection.kind == "google"
    )


def reach_of(present: Present) -> "Reach | None":
    from daywise.sync.network import Reach

    return Reach(parse_networks(present.setting("private_networks"))) if present.context.hosted else None


def _password(context: Context, connection: Connection) -> str:
    if connection.password_command:
        return _run(connection.password_command)
    stated = "" if context.hosted else context.environment.get(connection.variable)
    if password := stated or vault_of(context).password(connection.key):
        return password
    remedy = Give("password") if context.hosted else Give("password_source", connection.variable)
    raise BadInput(f"There is no password for {connection.user}.", remedy)


def _run(command: str) -> str:
    """Its first line, as `pass` prints it."""
    try:
        done = subprocess.run(
            command, shell=True, stdout=subprocess.PIPE, timeout=_SECONDS_FOR_A_PASSWORD, check=True
        )
        return done.stdout.decode().splitlines()[0]
    except (subprocess.SubprocessError, UnicodeError, IndexError):
        raise Unavailable("The password command printed no password; run it yourself to see why.") from None
