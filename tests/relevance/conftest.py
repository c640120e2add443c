import pytest

from relevance import Model


@pytest.fixture(scope="session")
def model():
    return Model.load()
