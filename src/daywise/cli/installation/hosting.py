"""`users` and `worker`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from daywise.assistant.assistant import Assistant
from daywise.cli.common import Json, open_assistant
from daywise.cli.terminal import can_ask, confirm, say, say_json
from daywise.errors import BadInput

app = typer.Typer()
group = typer.Typer(name="users")
app.add_typer(group)


@group.callback(invoke_without_command=True)
def users(context: typer.Context, as_json: Json = False) -> None:
    """List the people for whom this installation is hosted."""
    if not context.invoked_subcommand:
        names = open_assistant().users.all()
        say_json(names) if as_json else say(
            ", ".join(names) or "No users. `daywise users add NAME` makes one."
        )


def _password() -> str:
    if can_ask():
        return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.readline().rstrip("\r\n")


@group.command()
def add(name: str) -> None:
    """Make a user. The password is asked for, or read from standard input."""
    open_assistant().users.add(name, _password())
    say(f"Added {name}.")


@group.command()
def password(name: str) -> None:
    """Give a user a new password, and sign their browsers out."""
    open_assistant().users.set_password(name, _password())
    say("Changed.")


@group.command()
def remove(name: str, yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False) -> None:
    """Erase a user and all of their data."""
    if not (yes or confirm(f"Erase {name} and all of their data, for good?")):
        raise BadInput("Removing a user cannot be undone; add --yes to go ahead.")
    open_assistant().users.remove(name)
    say(f"Removed {name}.")


@group.command("move-in")
def move_in(
    name: str, source: Annotated[Path, typer.Argument(help="A single user's home, or a backup.")]
) -> None:
    """Give a new user everything that they had on their own machine."""
    open_assistant().users.move_in(name, source)
    say("Moved in.")


@group.command()
def key() -> None:
    """Print a new value for DAYWISE_SECRET_KEY, which encrypts users' calendar passwords."""
    from cryptography.fernet import Fernet

    say(Fernet.generate_key().decode())


@app.command()
def worker(threads: Annotated[int, typer.Option(min=1, max=64, help="How many users at once.")] = 4) -> None:
    """Sync and learn for every user. Run as many as you like."""
    from daywise.assistant.hosting.jobs import Jobs
    from daywise.assistant.hosting.logs import log_as_json

    jobs = Jobs(Assistant.open().context)
    log_as_json(requests_too=True)
    jobs.work(threads)
