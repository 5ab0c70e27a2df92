"""Pins: facts that other programs or stored data rely on, kept in `pins/` and only ever added to.

A line holds a place, two spaces, and what is there: `name:type|type`. A name that ends in `?` may be left out.
`=` is the value itself, `[]` a list's items, and `*` a key that is data. A place with `takes` in it is an input.
`python3 dev.py pin` adds what is new.
"""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("pins")
_DITTO = "same as "


class Fact(NamedTuple):
    place: str
    name: str
    type: str = ""


def read(path):
    places = dict(line.split("  ") for line in path.read_text().splitlines())
    return {
        Fact(place, name, each)
        for place, said in places.items()
        for word in (places[said.removeprefix(_DITTO)] if said.startswith(_DITTO) else said).split()
        for name, _, types in [word.partition(":")]
        for each in types.split("|")
    }


def save(path, facts):
    first_with, text = {}, ""
    for place, said in _by_place(facts).items():
        first = first_with.setdefault(said, place)
        text += f"{place}  {said if first == place else min(said, _DITTO + first, key=len)}\n"
    path.write_text(text)


def _by_place(facts):
    places = defaultdict(lambda: defaultdict(list))
    for fact in sorted(facts):
        places[fact.place][fact.name].append(fact.type)
    return {
        place: " ".join(
            f"{name}:{'|'.join(filter(None, types))}".rstrip(":") for name, types in names.items()
        )
        for place, names in places.items()
    }


def broken(pinned, found):
    """What is gone, and what a caller would now have to give. An input may become optional."""
    inputs = {each for each in found if "takes" in each.place.split()}
    offered = found | {each._replace(name=each.name.removesuffix("?")) for each in inputs}
    offered |= {each._replace(type="") for each in offered}
    places, names = {each.place for each in pinned}, {(each.place, each.name) for each in pinned}
    demanded = {
        each
        for each in inputs
        if each.place in places and not each.name.endswith("?") and (each.place, each.name) not in names
    }
    faults = {"gone": pinned - offered, "newly required": demanded}
    return [
        f"{fault}: {place}  {said}" for fault in faults for place, said in _by_place(faults[fault]).items()
    ]


def outline(place, value, name="=", positional=False):
    """The facts of a JSON value. With `positional`, a list of unlike things is a record, known by its indices."""
    yield Fact(place, name, _type_of(value, positional))
    inside = place if name == "=" else f"{place} {name}"
    if isinstance(value, dict):
        members = [(key if key.isidentifier() else "*", each) for key, each in value.items()]
    elif isinstance(value, list):
        kinds = set(map(type, value))
        is_record = positional and (len(kinds) > 1 or (name == "=" and kinds != {list}))
        members = [(str(at) if is_record else "[]", each) for at, each in enumerate(value)]
    else:
        members = []
    for key, member in members:
        yield from outline(inside, member, key, positional)


def _type_of(value, positional):
    """A null shows only that the key is there."""
    names = {dict: "object", list: "array", str: "string", bool: "boolean", type(None): ""}
    return names.get(type(value), "integer" if type(value) is int and not positional else "number")
