"""`redact`."""

from pathlib import Path
from typing import Annotated

import typer

from daywise.cli.common import open_assistant
from daywise.cli.terminal import say, warn
from daywise.errors import BadInput

app = typer.Typer()


@app.command()
def redact(
    files: Annotated[list[Path], typer.Argument(help="Calendar exports: .ics, .zip or a folder.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="NEW", help="The .ics file to write.")],
) -> None:
    """Write a copy for a bug report, with its times and without titles, places or people."""
    if output.exists():
        raise BadInput(f"{output} already exists; name a new file.")
    copy = open_assistant(scratch=True).redact(files)
    with output.open("xb") as file:
        file.write(copy.text.encode())
    warn(*(f"{name} is left out: it cannot be read as iCalendar" for name in copy.left_out))
    say(f"Wrote {output}. It still shows when you are busy, so look through it before you share it.")
    if copy.me:
        say(f"To be you in it: DAYWISE_ME={','.join(copy.me)}")
