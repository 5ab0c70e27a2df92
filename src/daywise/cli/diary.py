"""`log`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from daywise.assistant.calendar.diary import Logged
from daywise.assistant.shapes import plain_json
from daywise.cli.common import DateOrder, Json, To, open_assistant, show_problems
from daywise.cli.terminal import bold, confirm, say, say_json, say_table
from daywise.errors import BadInput
from daywise.schedule.wording import say_when

app = typer.Typer()
group = typer.Typer(name="log", help="Keep a diary of what you did, for habits and plans to learn from.")
app.add_typer(group)

Since = Annotated[str | None, typer.Option("--from", metavar="DAY", help="Default: six days ago.")]


@group.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(help="Plain, Toggl or Clockify CSV, or Timewarrior JSON.")],
    date_order: DateOrder = None,
    person: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Whose rows to take from a team's report. Default: those with your address."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Store diaries. Importing again updates them."""
    show_logged(open_assistant().diary.load(files, date_order, person=person), as_json)


def show_logged(done: Sequence[Logged], as_json: bool) -> None:
    for each in done:
        show_problems(each.file, each.problems)
        if not as_json:
            say(bold(each.file), f": {each.added:,} added, {each.known:,} already there")
    if as_json:
        say_json([each._asdict() for each in done])


@group.command("list")
def list_(first: Since = None, last: To = None, as_json: Json = False) -> None:
    """Show the diary."""
    assistant = open_assistant()
    found, zone = assistant.diary.entries(first, last), assistant.zone
    if as_json:
        say_json(plain_json(found, zone))
    elif found:
        say_table(
            [
                (say_when(each.start, each.end, zone), each.title, each.category, each.status)
                for each in found
            ],
            quiet=[2, 3],
        )
    else:
        say("No entries on those days.")


@group.command()
def remove(
    first: Annotated[str, typer.Option("--from", metavar="DAY")],
    last: Annotated[str, typer.Option("--to", metavar="DAY")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
) -> None:
    """Erase the entries of some days, and what was learned from them."""
    if not (yes or confirm("Erase those entries, for good?")):
        raise BadInput("Erasing cannot be undone; add --yes to go ahead.")
    open_assistant().diary.remove(first, last)
    say("Erased.")
