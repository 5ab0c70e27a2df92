"""Undo becomes a change of its own, which can be taken back in turn. Series are found by UID."""

from typing import Any


def up(migrator: Any, db: Any) -> None:
    db.execute_sql("ALTER TABLE change_set ADD COLUMN undoes BIGINT NOT NULL DEFAULT 0")
    db.execute_sql("ALTER TABLE journal ADD COLUMN retracted TEXT")
    db.execute_sql("CREATE INDEX series_account_id_uid ON series (account_id, uid)")
    db.execute_sql("CREATE INDEX change_set_account_id_made ON change_set (account_id, made)")
    # These have lost their steps, so nothing would tell whose words their summaries hold.
    db.execute_sql("UPDATE change_set SET summary = '' WHERE undone = 1")
