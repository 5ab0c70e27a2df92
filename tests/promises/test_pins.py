import pytest

from promises.pinned import Fact, broken, outline, read, save

EVENT = {"title": "Choir", "guests": [{"name": "Ada"}]}


@pytest.mark.parametrize(
    ("now", "faults"),
    [
        (EVENT | {"colour": "red"}, []),
        (EVENT | {"title": 3}, ["gone: show  title:string"]),
        (EVENT | {"guests": [{"who": "Ada"}]}, ["gone: show guests []  name:string"]),
    ],
)
def test_a_key_may_be_added_but_not_retyped_or_renamed(now, faults):
    assert broken(set(outline("show", EVENT)), set(outline("show", now))) == faults


@pytest.mark.parametrize(
    ("names", "faults"),
    [
        ("title? start? colour?", []),
        ("title start? colour", ["newly required: add takes  colour"]),
        ("title start", ["gone: add takes  start?", "newly required: add takes  start"]),
    ],
)
def test_an_input_may_ask_for_less_but_not_for_more(names, faults):
    before, now = ({Fact("add takes", name) for name in each.split()} for each in ("title start?", names))
    assert broken(before, now) == faults


def test_a_pin_reads_as_it_was_written(tmp_path):
    facts = {
        *outline("show", [EVENT, {"title": 3, "place": None}]),
        *outline("a", EVENT),
        *outline("b", EVENT),
        Fact("a takes", "--json?"),
    }
    save(tmp_path / "pin.txt", facts)
    assert "b  same as a\n" in (tmp_path / "pin.txt").read_text()
    assert read(tmp_path / "pin.txt") == facts
