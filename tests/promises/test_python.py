"""The names in docs/python.md. A number is a position. Result classes are known by where they are returned."""

import ast
import dataclasses
import inspect
import re
import sys
from functools import cache
from pathlib import Path
from typing import get_args, get_type_hints

import daywise
from daywise import errors
from daywise.assistant import shapes
from promises.pinned import Fact

MANUAL = Path(daywise.__file__).parents[2] / "docs" / "python.md"


@cache
def namespace(module):
    """A module's names, with those that it imports only for type checking."""
    names = dict(vars(sys.modules[module]))
    for statement in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(statement, ast.If) and ast.unparse(statement.test) == "TYPE_CHECKING":
            exec(ast.unparse(ast.Module(statement.body, [])), names)
    return names


@cache
def hints(annotated):
    return get_type_hints(annotated, namespace(annotated.__module__))


def parameters(place, function):
    yield Fact(f"{place} takes", "()?")
    for at, each in enumerate(inspect.signature(function).parameters.values()):
        kind = str(at) if each.kind is each.POSITIONAL_OR_KEYWORD else each.kind.name.lower()
        is_optional = each.default is not each.empty or each.kind in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
        yield Fact(f"{place} takes", each.name + "?" * is_optional, kind.removesuffix("_only"))


def fields(place, annotation, within=()):
    is_tuple = hasattr(annotation, "_fields")
    if (is_tuple or dataclasses.is_dataclass(annotation)) and annotation not in within:
        for at, (name, inner) in enumerate(hints(annotation).items()):
            yield Fact(place, name, str(at) * is_tuple)
            yield from fields(f"{place} {name}", inner, (*within, annotation))
    for inner in get_args(annotation):
        yield from fields(place, inner, within)


def documented(me):
    yield from parameters("Assistant.open", daywise.Assistant.open)
    for part, names in re.findall(r"^\| (?:the assistant|`(\.\w+)`) \| (.+) \|$", MANUAL.read_text(), re.M):
        owner = getattr(me, part[1:]) if part else me
        for name in re.findall(r"`(\w+)`", names):
            place, member = f"Assistant{part}.{name}", getattr(owner, name)
            if inspect.ismethod(member):
                yield from parameters(place, member)
                yield from fields(f"{place} gives", hints(member.__func__)["return"])
            else:
                yield Fact(place, "property")


def json_shapes():
    for name in dir(shapes):
        if re.fullmatch(r"[A-Z]\w*Json", name):
            yield from (Fact(f"shapes.{name}", key) for key in getattr(shapes, name).__annotations__)
        elif re.fullmatch(r"[a-z]\w*_json", name):
            yield from parameters(f"shapes.{name}", getattr(shapes, name))


def exceptions():
    for name, error in inspect.getmembers(errors, inspect.isclass):
        if issubclass(error, errors.DaywiseError):
            yield from (Fact(f"errors.{name}", "is", base.__name__) for base in error.__mro__[1:-2])


def test_documented_names_stay(me, keeps):
    keeps("python", [*documented(me), *json_shapes(), *exceptions()])
