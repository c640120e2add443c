import asyncio
import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from ingest.http.addresses import Guard
from ingest.http.fetch import Fetcher
from newstext import Entity
from relevance.negatives import Gap
from tests.ingest.newsroom import Newsroom
from timelines.dataset.folder import Folder
from timelines.dataset.searches import Searches
from timelines.settings import Settings

HIT = {"url": "https://daily.example/a", "title": "Quill sails", "seendate": "20240603T120000Z"}


@pytest.mark.parametrize(("refusals", "titles"), [(3, ["Quill sails"]), (4, [])])
def test_a_throttled_search_is_tried_four_times(tmp_path, monkeypatch, refusals, titles):
    monkeypatch.setattr("ingest.feeds.search.GDELT_DELAY", 0)
    answers = ["Please limit requests"] * refusals + [json.dumps({"articles": [HIT]})]
    today, warnings = datetime.now(UTC).date(), []

    async def ask():
        settings = Settings(gdelt=True, gdelt_url=room.serve("/doc", answers, "127.0.0.1"))
        async with Fetcher("test/1", Guard(["127.0.0.1"]), delay=0) as fetcher:
            searches = Searches(fetcher, Folder(tmp_path, database), settings, warnings.append)
            return await searches.candidates(Entity("Mara Quill"), Gap(today, today))

    with Newsroom() as room, closing(sqlite3.connect(":memory:")) as database:
        assert [one.title for one in asyncio.run(ask())] == titles
    assert (len(room.requests), bool(warnings)) == (4, not titles)
