import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import timelines
from newstext import Entity
from tests.timelines.web.serving import client_of
from timelines.names import tracking

MILLS = Entity("Ansel Mills", ("Ansel",), "organization", excluded=("river",))


@pytest.fixture
def service(any_store_service):
    return any_store_service


@pytest.fixture
def renamed(service):
    first = timelines.follow(service, MILLS, tags=["mills"], threshold=0.2)
    changed = replace(first, entity=replace(MILLS, name="Ansel Mills Inc."))
    return tracking.track_all(service, [changed])[0]


@pytest.mark.parametrize("typed", ["ansel-mills", "ANSEL MILLS INC."])
def test_no_front_end_overwrites_a_followed_name(service, renamed, typed):
    with pytest.raises(timelines.AlreadyFollowed):
        timelines.follow(service, typed)
    with client_of(service) as client:
        assert client.post("/api/v1/entities", json={"name": typed}).status_code == 409
        assert "Ansel Mills Inc." in client.post("/entities", data={"name": typed}).text
    assert timelines.followed(service) == [renamed]


def test_a_namesake_gets_a_slug_of_its_own(service, renamed):
    other = timelines.follow(service, "Ansel Mills", namesake=True)
    assert other.slug == "ansel-mills-2"
    assert timelines.followed(service) == [other, renamed]


def test_front_ends_open_no_transaction():
    root = Path(timelines.__file__).parent
    modules = [path for room in ("cli", "web", "demo") for path in (root / room).rglob("*.py")]
    assert modules
    assert [path.name for path in modules if ".database." in path.read_text("utf-8")] == []


def test_help_loads_no_command():
    script = """
import sys
from timelines.cli import app
app(["--help"], standalone_mode=False)
print(sorted(name for name in sys.modules if name.startswith(("timelines.", "sqlalchemy"))))
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "dead-letters" in printed
    assert printed.endswith("['timelines.cli', 'timelines.cli.commands']\n")
