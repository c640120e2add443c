import pytest
from fastapi.testclient import TestClient

from tests.commands import commands
from tests.timelines import news
from timelines.service import Service
from timelines.settings import Settings
from timelines.web import create_app


def test_the_promised_pages_answer(tmp_path, parser_model):
    with Service(Settings(home=tmp_path, parser_model=parser_model)) as service:
        [entry] = news.entries(service, news.follow(service, news.story()[:1]))
        entity = "/entities/mara-quill"
        paths = [
            "/?q=quill",
            entity,
            f"{entity}/feed.atom",
            f"{entity}/entries/{entry.id}",
            "/feed.atom",
        ]
        with TestClient(create_app(service), base_url="http://127.0.0.1") as client:
            assert all("Mara Quill" in client.get(path).raise_for_status().text for path in paths)
            assert [client.get(path).status_code for path in ("/healthz", "/metrics")] == [200, 200]


@pytest.mark.parametrize(("path", "command"), [pytest.param(*c, id=c[0]) for c in commands()])
def test_each_command_has_help_with_an_example(path, command):
    assert "Example" in command.help
    assert path in command.help.partition("Example")[2]
