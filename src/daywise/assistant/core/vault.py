"""Where secrets are kept: never readable in the database, and never in an export."""

import json
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol
from urllib.parse import urlsplit

from daywise.assistant.core.context import Context
from daywise.assistant.core.home import Home, write_privately
from daywise.errors import Configure, Give, Unavailable

if TYPE_CHECKING:
    from cryptography.fernet import MultiFernet


class Vault(Protocol):
    """An empty value removes a secret, and stands for one that is not there."""

    def password(self, name: str) -> str: ...

    def keep_password(self, name: str, password: str) -> None: ...

    def address(self, name: str) -> str: ...

    def keep_address(self, name: str, address: str) -> None: ...


def vault_of(context: Context) -> Vault:
    return _Encrypted(context) if context.hosted else _OwnMachine(context.home)


def masked(address: str) -> str:
    """Enough to recognise a secret address by."""
    parts = urlsplit(address)
    return f"{parts.scheme}://{parts.hostname}/..."


class _OwnMachine:
    """Passwords go to the system's keyring. Addresses must work without one, so they get a private file."""

    def __init__(self, home: Home) -> None:
        self._service = f"Daywise ({home.folder})"
        self._addresses = home.folder / "addresses.json"

    def password(self, name: str) -> str:
        import keyring

        with suppress(keyring.errors.KeyringError):
            return keyring.get_password(self._service, name) or ""
        return ""

    def keep_password(self, name: str, password: str) -> None:
        import keyring

        try:
            keyring.set_password(self._service, name, password) if password else keyring.delete_password(
                self._service, name
            )
        except keyring.errors.KeyringError:
            if password:
                raise Unavailable(
                    "There is no keyring to keep the password in.", Give("password_command")
                ) from None

    def address(self, name: str) -> str:
        return self._read().get(name, "")

    def keep_address(self, name: str, address: str) -> None:
        kept = self._read() | {name: address}
        write_privately(self._addresses, json.dumps({key: value for key, value in kept.items() if value}))

    def _read(self) -> dict[str, str]:
        return dict(json.loads(self._addresses.read_bytes())) if self._addresses.exists() else {}


class _Encrypted:
    """In the database, under a key that is not. The first of several keys encrypts, so keys can be rotated."""

    def __init__(self, context: Context) -> None:
        self._store = context.store
        self._keys = context.environment.get("DAYWISE_SECRET_KEY", "")

    def password(self, name: str) -> str:
        return self._read("password", name)

    def keep_password(self, name: str, password: str) -> None:
        self._write("password", name, password)

    def address(self, name: str) -> str:
        return self._read("address", name)

    def keep_address(self, name: str, address: str) -> None:
        self._write("address", name, address)

    def _cipher(self) -> "MultiFernet":
        from cryptography.fernet import Fernet, MultiFernet

        try:
            return MultiFernet([Fernet(each.strip()) for each in self._keys.split(",")])
        except ValueError:
            raise Unavailable(
                "Secrets cannot be kept without a secret key.", Configure("secret_key")
            ) from None

    def _read(self, kind: str, name: str) -> str:
        from cryptography.fernet import InvalidToken

        if (sealed := self._store.secrets.get(kind, name)) is None:
            return ""
        try:
            return self._cipher().decrypt(sealed).decode()
        except InvalidToken:
            raise Unavailable(f"The {kind} was kept under another key; give it again.") from None

    def _write(self, kind: str, name: str, secret: str) -> None:
        sealed = self._cipher().encrypt(secret.encode(errors="replace")).decode() if secret else None
        with self._store.writing():
            self._store.secrets.put(kind, {name: sealed})
