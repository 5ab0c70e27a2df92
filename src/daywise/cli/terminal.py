"""Writing to the terminal and asking at it. Event text is only ever printed as text."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import typer

from daywise.cli.remedies import worded
from daywise.errors import NeedsConfirmation

T = TypeVar("T")

# Escape sequences could redraw the screen, and direction marks could reorder a line.
_UNSAFE = dict.fromkeys(
    [*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A), 0x2028, 0x2029], " "
)
_LONG_WORK = 500


class Styled(str):
    """Text that is already safe, and may hold colours."""


def safe(text: str) -> str:
    return text if isinstance(text, Styled) else worded(text).translate(_UNSAFE)


def style(text: str, **look: Any) -> Styled:
    return Styled(safe(text) if os.environ.get("NO_COLOR") or not text else typer.style(safe(text), **look))


def dim(text: str) -> Styled:
    return style(text, dim=True)


def bold(text: str) -> Styled:
    return style(text, bold=True)


def say(*parts: str) -> None:
    typer.echo("".join(map(safe, parts)).rstrip())


def warn(*lines: str) -> None:
    for line in lines:
        typer.echo(safe(line), err=True)


def say_json(value: object) -> None:
    typer.echo(json.dumps(value, indent=2 if sys.stdout.isatty() else None))


def say_table(rows: Sequence[Sequence[str]], quiet: Iterable[int] = ()) -> None:
    """Aligned columns, of which those in `quiet` are dimmed."""
    rows = [list(map(worded, row)) for row in rows]
    widths = [min(max(map(len, column)), 44) for column in zip(*rows, strict=True)]
    for row in rows:
        last = max((at for at, cell in enumerate(row) if cell), default=0)
        cells = [
            *(cell.ljust(width + 1) + " " for cell, width in zip(row[:last], widths, strict=False)),
            row[last],
        ]
        say("  ", *(dim(cell) if at in quiet else cell for at, cell in enumerate(cells)))


def can_ask() -> bool:
    return sys.stdin.isatty()


def ask(question: str, default: str = "") -> str:
    return str(typer.prompt(safe(question), default=default, show_default=bool(default), err=True)).strip()


def confirm(question: str) -> bool:
    return can_ask() and typer.confirm(safe(question), err=True)


def with_consent(action: Callable[[bool], T], notify: bool) -> T:
    """Run `action`, asking first if it would be announced to other people."""
    try:
        return action(notify)
    except NeedsConfirmation as error:
        if not can_ask():
            raise
        if not confirm(f"{error.message.cause} Go ahead?"):
            raise typer.Abort from error
        return action(True)


def progress(items: Sequence[T], description: str, /) -> Iterable[T]:
    # A range counts steps that are each long, such as the epochs of training.
    if (len(items) < _LONG_WORK and not isinstance(items, range)) or not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import track

    return track(items, escape(safe(description)), console=Console(stderr=True), transient=True)
