"""`calendars review`."""

from typing import Annotated, Literal

import typer

from daywise.cli.common import Notify, open_assistant
from daywise.cli.differences import difference_row
from daywise.cli.terminal import ask, bold, can_ask, dim, say, say_table, with_consent


def review(
    event: Annotated[str | None, typer.Argument(metavar="[ID]", help="Default: every such event.")] = None,
    keep: Annotated[Literal["mine", "theirs"] | None, typer.Option(help="The version to keep.")] = None,
    notify: Notify = False,
) -> None:
    """Choose between two versions of an event that changed both here and in its calendar."""
    calendars = open_assistant().calendars

    def settle(dispute: str, side: Literal["mine", "theirs"]) -> None:
        with_consent(lambda notify: calendars.settle(dispute, side, notify=notify), notify)

    if event and keep:
        settle(event, keep)
        say(f"Kept {keep}.")
        return
    disputes = [each for each in calendars.disputes() if event in (None, each.id)]
    for each in disputes:
        say(bold(each.calendar), "  ", dim(each.id))
        rows = [
            difference_row(one.what, one.occurrence, one.mine, one.theirs, following=one.following)
            for one in each.differences
        ]
        say_table([("", "mine", "theirs"), ("event", each.mine, each.theirs), *rows], quiet=[0])
        if each.reply_only:
            say(dim("  Someone else organises it, so only your reply can be kept."))
        answer = keep or (ask("Keep (m)ine, (t)heirs, or (s)kip", "s") if can_ask() else "s")
        if answer[:1] in ("m", "t"):
            settle(each.id, "mine" if answer[0] == "m" else "theirs")
        else:
            say(dim(f"  daywise calendars review {each.id} --keep mine|theirs"))
    if not disputes:
        say("No event has two versions.")
