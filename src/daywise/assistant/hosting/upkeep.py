"""The work that nobody waits for. One thread of the server runs it, or hosted workers do."""

from daywise.assistant.core.context import Context
from daywise.assistant.core.present import Present
from daywise.assistant.hosting.logs import log
from daywise.assistant.overview.learning import Studies
from daywise.assistant.sync.status import SECONDS_OF_GRACE
from daywise.assistant.sync.sync import Sync

_SECONDS_WHEN_IDLE = 3600


def keep_up(context: Context) -> int:
    """Do whatever is due for one person, and say in how many seconds to come back. Safe to repeat or interrupt."""
    sync = Sync(context)
    sync.run_due()
    if sync.announce():
        log.warning("webhook failed", extra={"fields": {"user": context.store.account.id}})
    Studies(context).learn()
    present, connections = Present(context), sync.status()
    if any(each.unsent for each in connections):
        return SECONDS_OF_GRACE
    return (
        60 * int(present.setting("sync_minutes"))
        if connections or present.setting("webhook_url")
        else _SECONDS_WHEN_IDLE
    )
