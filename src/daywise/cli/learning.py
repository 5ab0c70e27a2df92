"""`insights`, `forget`, `rules` and `learn`."""

from datetime import tzinfo
from typing import Annotated

import typer

from daywise.assistant.learning import Insights
from daywise.assistant.shapes import plain_json
from daywise.assistant.skills.conflicts.insights import ACCEPTANCE_WINDOW
from daywise.assistant.skills.conflicts.rule_reach import StatedRule
from daywise.cli.common import Json, open_assistant
from daywise.cli.terminal import bold, confirm, dim, say, say_json, say_table, warn
from daywise.errors import BadInput
from daywise.schedule.span import local_day
from daywise.schedule.wording import say_count, say_day

app = typer.Typer()
group = typer.Typer(name="rules")
app.add_typer(group)

Words = Annotated[list[str], typer.Argument(metavar="RULE")]
_BARS = "▁▂▃▄▅▆▇█"
_CURVE_WIDTH = 40
_HOW = {"accepted": "as suggested", "overruled": "your own choice", "recovered": "found in your calendar"}


@app.command()
def insights(
    episodes: Annotated[int, typer.Option(min=0, max=100_000, help="How many of the latest to list.")] = 10,
    before: Annotated[
        int | None, typer.Option(min=1, max=2**31 - 1, help="List those before this number.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show what Daywise has learned, how often you take its first fix, and each episode."""
    assistant = open_assistant()
    found = assistant.learning.insights(episodes, before)
    say_json(plain_json(found, assistant.zone)) if as_json else show_insights(found, assistant.zone)


def show_insights(found: Insights, zone: tzinfo) -> None:
    say(bold("Learned"))
    for sentence in found.sentences or ["Nothing yet. Each conflict that you resolve teaches Daywise."]:
        say(f"  {sentence}")
    for rule in found.rules:
        say(f"  Your rule: {rule.text}.")
    if curve := found.acceptance:
        sampled = curve[:: -(len(curve) // -_CURVE_WIDTH)]
        bars = "".join(_BARS[round(each.rate * (len(_BARS) - 1))] for each in sampled)
        say()
        say(
            bold("First fix taken"),
            f"  {bars}  {curve[-1].rate:.0%} of the last {min(len(curve), ACCEPTANCE_WINDOW)}",
        )
    if found.episodes:
        say()
        say(bold("Learned from"), dim(", latest first. `daywise forget N` erases one."))
        rows = [
            (str(each.id), say_day(local_day(each.made, zone)), each.summary, _HOW.get(each.stimulus, ""))
            for each in found.episodes
        ]
        say_table(rows, quiet=[1, 3])
    if found.refit_due:
        say(dim("`daywise learn` would fine-tune on all decisions together."))


@app.command()
def forget(
    decisions: Annotated[
        list[int] | None, typer.Argument(metavar="N", help="From `daywise insights`.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every decision.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
) -> None:
    """Erase decisions and what was learned from them. Your calendar stays as it is."""
    if bool(decisions) == everything:
        raise BadInput("Give the decisions' numbers, or --all.")
    if everything and not (yes or confirm("Forget every decision, for good?")):
        raise BadInput("Forgetting cannot be undone; add --yes to go ahead.")
    open_assistant().learning.forget(decisions or None)
    say("Forgotten.")


@app.command()
def learn(
    rebuild: Annotated[bool, typer.Option("--rebuild", help="Start again from the journal.")] = False,
    as_json: Json = False,
) -> None:
    """Run pending learning now, the heavy kind too."""
    done = open_assistant().learning.learn(rebuild)
    if as_json:
        say_json([each._asdict() for each in done])
        return
    for each in done:
        parts = [f"learned from {say_count(each.entries, 'new item')}" * bool(each.entries), each.refit]
        say(bold(each.skill), f": {'; '.join(filter(None, parts)) or 'up to date'}")


@group.callback(invoke_without_command=True)
def rules(context: typer.Context, as_json: Json = False) -> None:
    """List the rules that you stated. They win over anything learned."""
    if context.invoked_subcommand:
        return
    assistant = open_assistant()
    found = assistant.learning.rules()
    if as_json:
        say_json(plain_json(found, assistant.zone))
    elif found:
        for each in found:
            say(f"{each.text}  ", dim(each.id))
            _show_reach(each)
    else:
        say('No rules. Try: daywise rules add "Family outranks Gym"')


@group.command()
def add(rule: Words) -> None:
    """State a rule, like "Family outranks Gym" or "never shorten Therapy"."""
    added = open_assistant().learning.add_rule(" ".join(rule))
    say(f"From now on: {added.text}.")
    if added.replaced:
        say(f"It replaces: {added.replaced}.")
    _show_reach(added)


def _show_reach(rule: StatedRule) -> None:
    if rule.summary:
        say(dim(f"  {rule.summary}"))
    if rule.warning:
        warn(rule.warning)


@group.command()
def remove(rule: Words) -> None:
    """Withdraw a rule, by its id or its words."""
    open_assistant().learning.remove_rule(" ".join(rule))
    say("Removed.")
