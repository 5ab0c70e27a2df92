"""`undo`."""

import typer

from daywise.cli.common import open_assistant
from daywise.cli.terminal import say

app = typer.Typer()


@app.command()
def undo() -> None:
    """Take back your last change."""
    say(f"Undone: {open_assistant().undo()}.")
