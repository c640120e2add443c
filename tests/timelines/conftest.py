import pytest

from timelines.service import Service
from timelines.settings import Settings


@pytest.fixture
def settings(tmp_path, parser_model):
    return Settings(home=tmp_path / "home", lookup=False, parser_model=parser_model, partitions=2)


@pytest.fixture
def service(settings):
    with Service(settings) as opened:
        yield opened
