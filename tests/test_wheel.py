"""What a user gets from `pip install`, which is less than a checkout has."""

import re
import tomllib
from importlib.metadata import PathDistribution, packages_distributions
from pathlib import Path
from sys import stdlib_module_names
from zipfile import Path as ZipPath
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from timelines.settings import Settings

ROOT = Path(__file__).parents[1]
PACKAGES = {"ingest", "newstext", "relevance", "summarize", "timelines"}
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
METADATA = f"entity_timelines-{VERSION}.dist-info/"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    builder = pytest.importorskip("hatchling.builders.wheel").WheelBuilder(str(ROOT))
    [built] = builder.build(directory=str(tmp_path_factory.mktemp("dist")), versions=["standard"])
    with ZipFile(built) as opened:
        yield opened


def test_it_holds_all_code_models_and_pages_and_nothing_else(wheel):
    files = (path for package in PACKAGES for path in (ROOT / package).rglob("*") if path.is_file())
    wanted = {path.relative_to(ROOT).as_posix() for path in files if path.suffix != ".pyc"}
    assert {name for name in wheel.namelist() if not name.startswith(METADATA)} == wanted
    [script] = PathDistribution(ZipPath(wheel, METADATA)).entry_points
    assert (script.name, callable(script.load())) == ("timelines", True)


def test_it_asks_for_every_library_that_it_imports(wheel):
    required = map(Requirement, PathDistribution(ZipPath(wheel, METADATA)).requires)
    for_users = {canonicalize_name(one.name) for one in required if "dev" not in str(one.marker)}
    code = b"\n".join(wheel.read(name) for name in wheel.namelist() if name.endswith(".py"))
    statements = re.findall(r"^ *(?:from (\w+)[\w.]* import |import (\w+))", code.decode(), re.M)
    modules = set(map("".join, statements)) - PACKAGES - stdlib_module_names
    providers = packages_distributions()
    assert "spacy" in modules
    assert not {
        one for one in modules if for_users.isdisjoint(map(canonicalize_name, providers[one]))
    }


def test_the_crawler_tells_publishers_this_version():
    assert Settings().user_agent.startswith(f"entity-timelines/{VERSION.rpartition('.')[0]} ")
