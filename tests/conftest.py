import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

from app.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SLOWEST_FIRST = ("soak", "runtime/cluster", "app", "experiment", "nmt", "")


def pytest_collection_modifyitems(items):
    """The quick files come last, so that no worker of xdist waits long for another at the end."""
    starts = [f"tests/{folder}" for folder in SLOWEST_FIRST]
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in starts])


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Stages start from nothing, and child processes leave cores for the tests beside them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REORDERLAB_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("OMP_NUM_THREADS", "1")
        yield


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def reorderlab(monkeypatch, capsys):
    """Run the command in this process, which spares importing torch and spaCy again."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["reorderlab", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run
