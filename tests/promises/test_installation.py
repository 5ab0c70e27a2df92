"""What works with only the required packages, and what is said about the rest."""

import sys
import tomllib
from pathlib import Path

import pytest

from support import accept, event, furnish, load, only_conflict, summaries, views

REMEDY = 'needs the extra `evaluation`: pip install ".[evaluation]"'


def uninstall(monkeypatch):
    libraries = ("matplotlib", "sklearn")
    for name in [*libraries, *(name for name in sys.modules if name.partition(".")[0] in libraries)]:
        monkeypatch.setitem(sys.modules, name, None)


def test_the_version_is_the_packages(daywise):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert daywise("--version") == (0, f"daywise {project['version']}\n", "")


def test_no_skill_needs_the_extra(me, daywise, monkeypatch):
    uninstall(monkeypatch)
    furnish(me)
    assert all(views(me))
    for command in ("suggest next", "habits", "learn --rebuild", "evaluate calls --simulated 1"):
        assert daywise(*command.split()).code == 0


@pytest.mark.parametrize(
    "command",
    [
        "conflicts --method svm",
        "conflicts --method sc-v3",
        *(f"{skill} --plot curves.png" for skill in ("conflicts", "companions", "calls", "plan")),
    ],
)
def test_an_evaluation_asks_for_the_extra_before_it_reads_anything(command, daywise, monkeypatch):
    uninstall(monkeypatch)
    code, out, err = daywise("evaluate", *command.split(), "absent")
    assert (code, out, err.count("\n"), REMEDY in err) == (2, "", 1, True)


def test_only_the_method_that_trains_svms_is_refused(daywise, monkeypatch):
    uninstall(monkeypatch)
    assert daywise("config", "conflict_method", "sc-v2").code == 0
    refused = daywise("config", "conflict_method", "sc-v3")
    assert (refused.code, REMEDY in refused.err) == (2, True)


def test_a_home_already_on_that_method_goes_on_and_trains_once_it_can(me, daywise, monkeypatch):
    me.settings.set("conflict_method", "sc-v3")
    load(me, event("Pottery", "tue 09:00-10:00"), event("Choir", "tue 09:30-10:30"))
    with monkeypatch.context() as without:
        uninstall(without)
        listed = daywise("conflicts")
        assert (listed.code, REMEDY in listed.err) == (0, True)
        conflict = only_conflict(me)
        accept(me, conflict, summaries(conflict)[-1])
        assert {daywise(command).code for command in ("learn", "today", "insights", "config")} == {0}
    assert me.learning.learn()[0].refit.startswith("trained both SVMs")
