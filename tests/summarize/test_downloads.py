import shutil
import sys

import pytest

from newstext import Problem
from summarize import downloads
from summarize.judge import encoder, verdicts
from tests.ingest.newsroom import Answer, Newsroom
from tests.model_hosts import serve_encoder, serve_parser
from timelines import parser_model as parsers
from timelines.service import Service
from timelines.settings import Settings

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it moves the cache as Linux does")


@pytest.fixture
def room(tmp_path, monkeypatch, parser_model):
    """Both hosts have names that only the room knows, as a proxy. The cache is empty."""
    with Newsroom() as room:
        monkeypatch.setenv("HF_ENDPOINT", serve_encoder(room, "hub.test"))
        channel, sha256 = serve_parser(room, "conda.test", parser_model)
        monkeypatch.setattr(parsers, "CHANNEL", channel)
        monkeypatch.setattr(parsers, "SHA256", sha256)
        monkeypatch.setattr(parsers, "find_spec", lambda name: None)
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
        room.proxy = room.url("", "127.0.0.1")
        yield room


def test_the_models_come_once_through_the_proxy_and_nothing_tells_of_the_user(
    room, tmp_path, monkeypatch
):
    monkeypatch.setenv("HF_TOKEN", "hf_private")
    for _ in range(2):
        with Service(Settings(home=tmp_path / "home", proxy=room.proxy)) as service:
            assert service.writer
    assert [request.host for request in room.requests] == ["conda.test", "hub.test", "hub.test"]
    sent = {name.lower() for request in room.requests for name in request.headers}
    assert sent == {"host", "accept", "accept-encoding", "connection", "user-agent"}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Answer(status=403), "hub.test answered 403"),
        (Answer("Sign in to this network"), "wrong checksum"),
        (Answer(drip=True), "it took over"),
        (Answer(silent=True), "timed out"),
    ],
)
def test_a_failed_download_names_the_cause_and_leaves_nothing(
    room, tmp_path, monkeypatch, answer, cause
):
    room.answers = dict.fromkeys(room.answers, answer)
    if answer.drip or answer.silent:
        monkeypatch.setattr(
            downloads, "DEADLINE_SECONDS" if answer.drip else "SILENCE_SECONDS", 0.2
        )
    with pytest.raises(Problem, match=f"{cause}.*set `encoder_model`"):
        encoder.locate_encoder(proxy=room.proxy)
    assert [path.suffix for path in (tmp_path / "entity-timelines").iterdir()] == [".lock"]


def test_the_judge_loads_from_files_with_windows_line_ends(tmp_path, monkeypatch):
    trees = verdicts.load_judge().sound.num_trees()
    shutil.copytree(verdicts.MODELS, tmp_path, dirs_exist_ok=True)
    for path in tmp_path.glob("*.txt"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    monkeypatch.setattr(verdicts, "MODELS", tmp_path)
    assert verdicts.load_judge.__wrapped__().sound.num_trees() == trees
