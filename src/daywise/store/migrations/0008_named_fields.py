"""Statements and journal bodies that were lists become objects, with each field under its name."""

import json
from collections.abc import Callable
from typing import Any

_Rewrite = Callable[[Any], Any]


def _record(names: str, implied: dict[str, Any] | None = None, **inner: _Rewrite) -> _Rewrite:
    """`inner` rewrite some of its fields, and one that holds what is `implied` is left out."""

    def rewrite(old: Any) -> Any:
        fields = {
            name: inner[name](each) if name in inner and each is not None else each
            for name, each in zip(names.split(), old, strict=True)
        }
        return {name: each for name, each in fields.items() if (implied or {}).get(name, ...) != each}

    return rewrite


def _each(rewrite: _Rewrite) -> _Rewrite:
    return lambda old: list(map(rewrite, old))


def _attachment(old: Any) -> Any:
    same = {name: old[name] for name in ("habit", "side", "gap", "event", "title")}
    return {"offer": old["id"], **same, "span": _record("start end")(old["span"])}


_HABIT = _record(
    "conditions side role reach related naming category location minutes timing kept events examples",
    naming=_record("before slot after frame"),
    timing=_record("gap days working_days clock"),
    examples=_each(_record("day event companion")),
)
_CALL_RULE = _record("conditions outcome action confidence counts lapses state")
_STATEMENTS: dict[str, _Rewrite] = {
    "call rule": _CALL_RULE,
    "companion": _attachment,
    "habit": lambda old: {"pinned": _HABIT(old) if old else None},
    "kept": lambda old: old | {"series": []},
    "rule": _record("verb subject other"),
    "travel": _record("origin destination minutes"),
}

_PROFILE = _record("category activity host participants place periodicity important")
_SIDE = _record(
    "profile rigid setting",
    profile=_PROFILE,
    setting=_record("title hour length room_before room_after guests soft"),
)
_EFFECT = _record(
    "move start end share_lost disruption",
    {"move": ["hold", "hold"], "start": 0, "end": 0, "share_lost": 0, "disruption": 0},
)
_OPTION = _record("first second", {"first": {}, "second": {}}, first=_EFFECT, second=_EFFECT)
_CASE = _record(
    "first second temporal_class travel short options", first=_SIDE, second=_SIDE, options=_each(_OPTION)
)
_ALIKE = _record("profile events", profile=_PROFILE)
_BODIES = {
    "calls": _record("summary rule", rule=_CALL_RULE),
    "companions": _record("habit title minutes gap"),
    "conflicts": _record("case chosen weight source suggested evidence", case=_CASE),
    "planner": _record("title kind minute confidence taken_at"),
}


def up(migrator: Any, db: Any) -> None:
    for kind, rewrite in _STATEMENTS.items():
        _rewrite_statements(db, kind, rewrite)
    for skill, rewrite in _BODIES.items():
        _rewrite_bodies(db, f"skill = '{skill}' AND stimulus != 'added'", rewrite)
    _rewrite_bodies(
        db, "skill = 'conflicts' AND stimulus = 'added'", lambda old: {"groups": _each(_ALIKE)(old)}
    )
    # Suggestions as they were last shown. They are noted again when they are next listed.
    db.execute_sql("DELETE FROM memo WHERE substr(kind, 1, 9) = 'companion'")


def _rewrite_statements(db: Any, kind: str, rewrite: _Rewrite) -> None:
    def rewrite_step(step: Any) -> Any:
        if step[0] != kind:
            return step
        return [*step[:2], *(None if each is None else rewrite(each) for each in step[2:])]

    _rewrite(db, "statement", "kind key", "value", f"kind = '{kind}'", rewrite)
    _rewrite(
        db, "change_set", "number", "steps", f"steps LIKE {db.param}", _each(rewrite_step), f'%["{kind}",%'
    )


def _rewrite_bodies(db: Any, where: str, rewrite: _Rewrite) -> None:
    _rewrite(db, "journal", "position", "body", where, rewrite)
    _rewrite(db, "journal", "position", "retracted", where, lambda old: [rewrite(old[0]), *old[1:]])


def _rewrite(db: Any, table: str, key: str, column: str, where: str, rewrite: _Rewrite, *values: str) -> None:
    """One column of JSON, for every user."""
    keys = [f'"{each}"' for each in ("account_id", *key.split())]
    rows = db.execute_sql(
        f'SELECT "{column}", {", ".join(keys)} FROM {table} WHERE "{column}" IS NOT NULL AND {where}', values
    ).fetchall()
    db.cursor().executemany(
        f'UPDATE {table} SET "{column}" = {db.param} WHERE '
        + " AND ".join(f"{each} = {db.param}" for each in keys),
        [(json.dumps(rewrite(json.loads(old))), *row) for old, *row in rows],
    )
