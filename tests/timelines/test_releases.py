import gzip
import json
import shutil
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import text
from standardwebhooks import Webhook

from tests.timelines import news
from tests.timelines.receiving import receiving
from tests.timelines.releases.filling import FAILING_DAY, QUEUED, fill_as_0_1
from tests.timelines.releases.holdings import cut_to, holdings
from tests.timelines.test_tallies import assert_tallies_hold
from tests.timelines.web.serving import client_of
from timelines import abtest, crawl
from timelines.alerts import webhooks
from timelines.alerts.sending import send_due
from timelines.names import catalog, tracking
from timelines.operations.status import status
from timelines.operations.training_rows import labelled_rows
from timelines.operations.upgrading import Upgrade
from timelines.reading import views
from timelines.runtime.workers import catch_up
from timelines.searching.finding import search
from timelines.service import Service
from timelines.settings import load_settings
from timelines.store.alerts import webhooks as stored_webhooks
from timelines.store.engine.database import Database
from timelines.store.engine.transfer import transfer
from timelines.store.migrations import FOLDER
from timelines.store.operations import dead_letters

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("releases/*/timelines.db.gz"))
since_0_2 = pytest.mark.parametrize(
    "release", [one for one in RELEASES if (one / "holdings.json").exists()], ids=lambda f: f.name
)


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(params=["sqlite", "postgresql"])
def opened(request, release, tmp_path):
    file = tmp_path / "timelines.db"
    file.write_bytes(gzip.decompress((release / "timelines.db.gz").read_bytes()))
    shutil.copy(release / "timelines.toml", tmp_path)
    settings = load_settings(tmp_path)
    if request.param == "postgresql":
        settings.database_url = request.getfixturevalue("database_url")
        move_unmigrated(file, settings.database_url)
    with Service(settings) as service:
        yield service


def move_unmigrated(file, url):
    """The same rows in PostgreSQL, in the schema of their own release."""
    with (
        closing(Database("", file.parent)) as old,
        closing(Database(url, file.parent)) as moved,
        old.read() as source,
        moved.write() as target,
    ):
        config = Config(attributes={"connection": target})
        config.set_main_option("script_location", str(FOLDER))
        command.upgrade(config, source.scalar(text("SELECT version_num FROM alembic_version")))
        transfer(source, target)


def test_a_release_is_kept():
    assert RELEASES


def test_its_articles_are_tallied(opened):
    assert_tallies_hold(opened)


def test_its_articles_can_be_searched(opened):
    assert "resigned" in search(opened, "resigns", tag="none").articles[0].snippet.text


def test_it_opens_whole(opened, release):
    for slug, timeline in json.loads((release / "timelines.json").read_text()).items():
        now = views.timeline(opened, tracking.find(opened, slug)).to_json()
        assert cut_to(now, timeline) == timeline, "entries may only gain fields"
    assert tracking.find(opened, "Mara Quill").tags == ("ports",)
    assert "https://coast.example/feed" in [source.url for source in crawl.list_sources(opened)]
    assert webhooks.subscriptions(opened)[0].tags == ["ports"]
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
    bitter = last.text.replace("boardroom", "bitter")
    news.read(opened, [replace(last, text=bitter, seen=last.seen + timedelta(hours=1))])
    entries = {entry.date.isoformat(): entry for entry in news.entries(opened, mara)}
    assert list(entries) == [news.DAYS[0], *news.DAYS[2:], "2024-07-02"]
    assert entries[news.DAYS[2]].text == "Quill faced the Senate."
    assert [
        "bitter" in s.sentence for s in entries[news.DAYS[-1]].sources if s.url == last.url
    ] == [True]


@pytest.mark.parametrize(
    "release", [Path(__file__).parent / "releases" / "11bf4f7"], ids=["11bf4f7"]
)
def test_it_ends_as_a_fresh_run_does_and_loses_nothing(opened, release, tmp_path):
    told = news.events_of(opened, "announced", "corrected", "withdrawn")
    [hook] = webhooks.subscriptions(opened)
    before = status(opened)
    assert hook.waiting and before.lag["filter"] and before.lag["summarize"]
    assert before.upgrade == Upgrade(timelines=2, share_read=0)

    catch_up(opened)
    assert status(opened).upgrade is None
    assert abtest.result(opened).neither == 1
    assert webhooks.subscriptions(opened)[0].waiting == hook.waiting
    since = news.events_of(opened, "announced", "corrected", "withdrawn")[len(told) :]
    assert {change.entry.date for change in since} <= {QUEUED.day}
    with client_of(opened) as client:
        for slug, timeline in json.loads((release / "timelines.json").read_text()).items():
            for entry in timeline["entries"]:
                found = client.get(f"/api/v1/entities/{slug}/entries/{entry['id']}")
                assert found.json()["date"] == entry["date"]

    elsewhere = {"home": tmp_path / "fresh", "database_url": ""}
    with Service(opened.settings.model_copy(update=elsewhere)) as fresh:
        fill_as_0_1(fresh)
        catch_up(fresh)
        for one in catalog.followed(fresh):
            upgraded = news.entries(opened, tracking.find(opened, one.slug))
            assert upgraded == news.entries(fresh, one)


@since_0_2
def test_it_holds_all_that_it_held(opened, release):
    then = json.loads((release / "holdings.json").read_text())
    assert cut_to(holdings(opened), then) == then


@since_0_2
def test_it_does_what_it_owed_and_keeps_every_id_and_correction(opened, release):
    then = json.loads((release / "holdings.json").read_text())
    made = datetime.fromisoformat(then["events"][-1]["at"])
    with receiving() as receiver:
        with opened.database.write() as connection:
            for hook in stored_webhooks.load(connection):
                stored_webhooks.change(connection, hook.id, url=f"{receiver.url}/{hook.id}")
        opened.clock = lambda: made + timedelta(minutes=1)
        send_due(opened)
    assert len(receiver.received) == then["status"]["waiting_alerts"] > 0
    signer = Webhook(then["secrets"]["http://127.0.0.1:9/hook"])
    plain = (one for one in receiver.received if "text" not in json.loads(one[0]))
    signed = [signer.verify(*one) for one in plain if "flagged" not in json.loads(one[0])["type"]]
    assert len(signed) == then["webhooks"]["items"][0]["waiting"]

    catch_up(opened)
    now = status(opened)
    assert not (now.owed or now.backfills or any(now.lag.values()))
    own, elected, moved = "2023-09-01", "2024-01-15", "2024-02-19"
    owen = tracking.find(opened, "Owen Pike")
    assert news.days(opened, owen) == [own, elected, moved, str(FAILING_DAY)]
    with client_of(opened) as client:
        for path, day in json.loads((release / "ids.json").read_text()).items():
            assert client.get(f"/api/v1/{path}").json().get("date") == day, path
