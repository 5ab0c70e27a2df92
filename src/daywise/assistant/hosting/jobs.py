"""Waking hosted workers through huey.

huey loses a job whose worker is killed. So a job carries only a user's id, the database says who is due,
and a sweep each minute queues them again.
"""

import time

from daywise.assistant.core.context import Context
from daywise.assistant.hosting.logs import log, logging_failures
from daywise.assistant.hosting.upkeep import keep_up
from daywise.errors import BadInput, Configure
from daywise.schedule.span import to_seconds
from daywise.store.accounts import Account, Accounts
from daywise.store.database import is_postgres, writing

_SECONDS_CLAIMED = 20
_BACKLOG = 5_000


class Jobs:
    def __init__(self, context: Context) -> None:
        database = context.store.database
        if not is_postgres(database):
            raise BadInput(
                "Workers need PostgreSQL; with SQLite, the server does their work.", Configure("database_url")
            )
        from huey import PostgresHuey, crontab

        self._context, self._accounts = context, Accounts(database)
        # Two processes that start together must not both make its tables.
        with writing(database):
            self._huey = PostgresHuey("daywise", dsn=database.database, results=False)
        self._queue = self._huey.task(name="keep up")(self.run)
        self._huey.periodic_task(crontab(), name="sweep", priority=1)(self.sweep)

    def wake(self, account: Account) -> None:
        with logging_failures(account.id):
            if self._accounts.set_due(account, 0):
                self._queue(account.id)

    def sweep(self) -> None:
        if self._huey.pending_count() < _BACKLOG:
            for user in self._accounts.claim_due(self._now, self._now + _SECONDS_CLAIMED):
                self._queue(user)

    def run(self, user: int) -> None:
        """One at a time for each user. Whoever is at it goes round again if they are woken meanwhile."""
        with logging_failures(user):
            if (account := self._accounts.numbered(user)) is None:
                return
            context = self._context.for_account(account)
            with context.store.alone("upkeep", wait=False) as held:
                began = time.monotonic()
                while held:
                    self._accounts.set_due(account, self._now + _SECONDS_CLAIMED)
                    rest = keep_up(context)
                    if self._accounts.set_due(
                        account, self._now + rest, unless_woken=True
                    ) or not self._accounts.numbered(user):
                        log.info(
                            "upkeep",
                            extra={"fields": {"user": user, "ms": round(1000 * (time.monotonic() - began))}},
                        )
                        return

    def work(self, threads: int) -> None:
        """Until the process is told to stop."""
        self.sweep()
        self._huey.create_consumer(workers=threads).run()

    @property
    def _now(self) -> int:
        return to_seconds(self._context.clock())
