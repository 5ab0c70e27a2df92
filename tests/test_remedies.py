import ast
import re
from pathlib import Path
from typing import get_args

import pytest
from typer.main import get_command

import daywise
from daywise import errors
from daywise.cli import build
from daywise.cli.remedies import TERMINAL
from daywise.web.remedies import WEB

SOURCE = Path(daywise.__file__).parent
CLINGO_OPTIONS = ("--warn=", "--solve-limit=")
EVERY_REMEDY = [
    kind(what, "k3f9")
    for kind in errors.REMEDIES.values()
    for what in get_args(get_args(kind.__orig_bases__[0])[0])
]


def command_or_option():
    names = "|".join(get_command(build()).commands)
    return re.compile(rf"\bdaywise (({names})\b|$)|`(serve|({names}) [a-z]+)\b|(?<![\w-])--[a-z]")


def test_nothing_below_the_command_line_names_a_command_or_an_option():
    pattern = command_or_option()
    found = [
        f"{path.relative_to(SOURCE)}:{node.lineno}"
        for path in SOURCE.rglob("*.py")
        if not path.is_relative_to(SOURCE / "cli")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if pattern.search(node.value) and not node.value.startswith(CLINGO_OPTIONS)
    ]
    assert found == []


@pytest.mark.parametrize("wording", [errors.PLAIN, WEB], ids=["python", "web"])
def test_every_remedy_has_plain_words_without_ids_or_variables(wording):
    said = [wording.of(each) for each in EVERY_REMEDY]
    assert [each for each in said if re.search("k3f9|_|`|--", each) or not each.endswith(".")] == []


def test_the_terminal_words_every_remedy_with_commands_that_exist():
    said = " ".join(TERMINAL.of(each) for each in EVERY_REMEDY)
    assert set(re.findall(r"daywise ([a-z]+)", said)) <= set(get_command(build()).commands)
