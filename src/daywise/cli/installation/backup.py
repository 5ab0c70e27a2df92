"""`backup` and `restore`."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from daywise.cli.common import open_assistant
from daywise.cli.terminal import say
from daywise.errors import BadInput

app = typer.Typer()


@app.command()
def backup(file: Path) -> None:
    """Write everything but passwords and tokens to a new zip file."""
    if file.exists():
        raise BadInput(f"{file} already exists; name a new file.")
    if not (file.parent.is_dir() and os.access(file.parent, os.W_OK)):
        raise BadInput(
            f"Cannot write {file}: name a file in a folder that exists, and that you may write to."
        )
    # Half a backup must never have the name of a whole one.
    with TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, file.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as archive:
            open_assistant().backup(archive)
            archive.flush()
            os.fsync(archive.fileno())
        draft.replace(file)
    say(f"Wrote {file}.")


@app.command()
def restore(
    file: Path,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite what is here, for good.")] = False,
) -> None:
    """Read a backup into this home."""
    with file.open("rb") as archive:
        open_assistant().restore(archive, replace=replace)
    say("Restored.")
