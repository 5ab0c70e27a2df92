import pytest

from promises import pinned


def pytest_addoption(parser):
    parser.addoption("--pin", action="store_true", help="Add what is new to the pins.")


@pytest.fixture
def keeps(request):
    """Checks facts against a pin, and gives back what is pinned."""

    def keeps(name, facts):
        path, found = pinned.FOLDER / f"{name}.txt", set(facts)
        promised = pinned.read(path) if path.exists() else set()
        if faults := pinned.broken(promised, found):
            pytest.fail("\n".join([f"{path.name} is no longer true:", *faults]), pytrace=False)
        if request.config.getoption("--pin", False):
            promised |= found
            pinned.save(path, promised)
        assert promised, f"There is no {path.name}; run python3 dev.py pin"
        return promised

    return keeps
