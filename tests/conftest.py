import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

from timelines.parser_model import locate_parser
from timelines.runtime.tuning import tune_process

tune_process()
# A shell starts a background job deaf to Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the evaluation data is not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def parser_model():
    return locate_parser(os.environ.get("TIMELINES_PARSER_MODEL"))


@pytest.fixture(scope="session", autouse=True)
def own_settings(tmp_path_factory):
    """No test reads the developer's own settings or data folder."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("TIMELINES_") and name != "TIMELINES_PARSER_MODEL":
                patch.delenv(name)
        patch.setenv("TIMELINES_HOME", str(tmp_path_factory.mktemp("home")))
        yield
