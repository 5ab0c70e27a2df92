"""The answers to recent writes, kept in the database so that any server process can give them again.

Each is sealed with the request's key and its sender's token, and the server keeps neither. So the database
holds no secret or event text here, and erasing has nothing to miss.
"""

import hmac
import time
from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet

from daywise.errors import BadInput, Stale
from daywise.store.store import Store

SECONDS_KEPT = 3600
MOST_KEPT = 200
_MOST_BYTES = 250_000
_CLAIMS, _ANSWERS = "request", "answer"


class Receipt:
    def __init__(self, store: Store, token: str, key: str, request: bytes) -> None:
        def derive(purpose: bytes) -> bytes:
            return hmac.digest(f"{token}\n{key}".encode(), purpose, "sha256")

        self._store = store
        self._name = derive(b"name").hex()
        self._request = derive(b"request" + request).hex()
        self._seal = Fernet(urlsafe_b64encode(derive(b"seal")))

    def claim(self) -> bool:
        """True for the first to ask, who must then `keep` an answer or `release` the claim."""
        # This is about how long networks take, so it goes by the real clock even where the person's is fixed.
        now = time.time()
        with self._store.writing():
            claims = self._store.secrets.of(_CLAIMS)
            recent = [name for name, each in claims.items() if now - each["made"] < SECONDS_KEPT]
            if self._name in recent:
                if claims[self._name]["request"] != self._request:
                    raise BadInput("That Idempotency-Key came with another request; use a new one for each.")
                return False
            spared = sorted(recent, key=lambda name: -claims[name]["made"])[: MOST_KEPT - 1]
            self._forget(*claims.keys() - spared)
            self._store.secrets.put(_CLAIMS, {self._name: {"made": now, "request": self._request}})
            return True

    def bar(self) -> bool:
        """True if no other request has come with this key. None will be made from now on."""
        try:
            self.claim()
        except BadInput:
            return False
        return True

    def keep(self, answer: bytes) -> None:
        sealed = self._seal.encrypt(answer).decode() if len(answer) <= _MOST_BYTES else ""
        with self._store.writing():
            # The request may have deleted the account.
            if self._store.secrets.get(_CLAIMS, self._name):
                self._store.secrets.put(_ANSWERS, {self._name: sealed})

    def release(self) -> None:
        with self._store.writing():
            self._forget(self._name)

    def answer(self) -> bytes | None:
        """None while the first request is still running."""
        sealed = self._store.secrets.get(_ANSWERS, self._name)
        if sealed == "":
            raise Stale("That was done already, and its answer was too long to keep.")
        return None if sealed is None else self._seal.decrypt(sealed)

    def _forget(self, *names: str) -> None:
        for kind in (_CLAIMS, _ANSWERS):
            self._store.secrets.put(kind, dict.fromkeys(names))
