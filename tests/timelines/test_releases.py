import gzip
import json
import shutil
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest

from tests.timelines import news
from timelines import crawl
from timelines.alerts import webhooks
from timelines.desk import views
from timelines.names import tracking
from timelines.operations.training_rows import labelled_rows
from timelines.service import Service
from timelines.settings import load_settings
from timelines.store import dead_letters

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("releases/*/timelines.db.gz"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def opened(release, tmp_path):
    (tmp_path / "timelines.db").write_bytes(
        gzip.decompress((release / "timelines.db.gz").read_bytes())
    )
    shutil.copy(release / "timelines.toml", tmp_path)
    with Service(load_settings(tmp_path)) as service:
        yield service


def test_a_release_is_kept():
    assert RELEASES


def test_it_opens_whole(opened, release):
    for slug, timeline in json.loads((release / "timelines.json").read_text()).items():
        assert views.timeline(opened, tracking.find(opened, slug)).to_json() == timeline
    assert tracking.find(opened, "Mara Quill").tags == ("ports",)
    assert [source.url for source in crawl.list_sources(opened)] == ["https://coast.example/feed"]
    assert [hook.tags for hook in webhooks.subscriptions(opened)] == [["ports"]]
    assert [row["label"] for row in labelled_rows(opened)] == [0]
    assert news.events_of(opened, "announced")
    with opened.database.read() as connection:
        assert dead_letters.count(connection) == 1


@pytest.mark.parametrize("rebuilt", [False, True])
def test_it_carries_on_with_its_queue_keys_reports_and_corrections(opened, rebuilt):
    mara = tracking.find(opened, "Mara Quill")
    if rebuilt:
        tracking.rebuild(opened, [mara])
    last = news.story()[-1]
    text = last.text.replace("boardroom", "bitter")
    news.read(opened, [replace(last, text=text, seen=last.seen + timedelta(hours=1))])
    entries = {entry.date.isoformat(): entry for entry in news.entries(opened, mara)}
    assert list(entries) == [news.DAYS[0], *news.DAYS[2:], "2024-07-02"]
    assert entries[news.DAYS[2]].text == "Quill faced the Senate."
    assert [
        "bitter" in s.sentence for s in entries[news.DAYS[-1]].sources if s.url == last.url
    ] == [True]
