"""A cell runs inside an event loop, which a plain script does not."""

import os

from jupyter_client.manager import run_kernel

from tests.ingest.newsroom import Newsroom
from tests.model_hosts import serve_encoder, serve_parser
from tests.timelines import news


def test_the_first_cell_fetches_the_models_and_shows_a_timeline(tmp_path, parser_model):
    rows = [
        {"published": one.published.isoformat(), "url": one.url, "text": one.text}
        for one in news.story()[-2:]
    ]
    with Newsroom() as room:
        channel, sha256 = serve_parser(room, "127.0.0.1", parser_model)
        own = {"HF_ENDPOINT": serve_encoder(room, "127.0.0.1"), "TIMELINES_PARSER_MODEL": ""}
        own |= dict.fromkeys(["XDG_CACHE_HOME", "IPYTHONDIR"], str(tmp_path))
        cell = f"""
import timelines, timelines.parser_model as parsers
parsers.CHANNEL, parsers.SHA256 = {channel!r}, {sha256!r}
timelines.timeline_from({rows!r}, "Mara Quill")
"""
        messages = []
        with run_kernel(env=os.environ | own, startup_timeout=300) as kernel:
            reply = kernel.execute_interactive(cell, output_hook=messages.append, timeout=300)
    assert reply["content"]["status"] == "ok", "\n".join(reply["content"]["traceback"])
    [shown] = [one["content"]["data"] for one in messages if one["msg_type"] == "execute_result"]
    assert "resigned" in shown["text/html"] and "https://coast.example/" in shown["text/html"]
    assert room.requests
