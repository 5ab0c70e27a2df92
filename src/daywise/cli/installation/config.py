"""`config`."""

from typing import Annotated

import typer

from daywise.cli.common import Json, open_assistant
from daywise.cli.terminal import say, say_json, say_table, warn

app = typer.Typer()


@app.command()
def config(
    name: Annotated[str | None, typer.Argument(help="Default: show every setting.")] = None,
    value: Annotated[str | None, typer.Argument(help="The new value.")] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the default.")] = False,
    as_json: Json = False,
) -> None:
    """Show or change settings. DAYWISE_<NAME> overrides each."""
    settings = open_assistant().settings
    changing = name is not None and (value is not None or reset)
    if name and changing:
        settings.set(name, "" if reset else value or "")
    shown = [settings.get(name)] if name else settings.all()
    if changing and shown[0].source.startswith("DAYWISE_"):
        warn(f"Saved, but {shown[0].source} overrides it while it is set.")
    for each in shown:
        if each.warning:
            warn(each.warning)
    if as_json:
        say_json([each._asdict() for each in shown])
    elif name:
        say(f"{shown[0].name} = " if changing else "", shown[0].value)
    else:
        say_table([(each.name, each.value, each.source, each.help) for each in shown], quiet=[2, 3])
