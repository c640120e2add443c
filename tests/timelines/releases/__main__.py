"""`python -m tests.timelines.releases VERSION` keeps a data folder written by this code."""

import gzip
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from threading import Event

from tests.timelines import news
from timelines import crawl
from timelines.alerts import webhooks
from timelines.alerts.sending import send_due
from timelines.desk import adding, comparing, correcting, views
from timelines.names import tracking
from timelines.runtime.workers import drain
from timelines.service import Service
from timelines.settings import load_settings
from timelines.store import articles
from timelines.store.database import FILE_NAME
from timelines.stream import ARTICLES, Message

SETTINGS = 'lookup = false\npartitions = 2\nallowed_hosts = ["127.0.0.1"]\n'
QUEUED = news.article("2024-07-02", "Mara Quill opened a sailing school for children on Tuesday")
HALF_WAY = news.article("2024-06-03", "Mara Quill resigned from Tidewater on Monday", path="late")


def fill(service):
    crawl.add_source(service, "https://coast.example/feed", look=False)
    service.stream.publish([Message(ARTICLES, "bad", b"not JSON")])
    company = tracking.track(service, news.TIDEWATER)
    mara = tracking.track(service, news.MARA, threshold=0.0, tags=["ports"])
    webhooks.add(service, "http://127.0.0.1:9/hook", tags=["ports"])
    news.read(service, news.story())
    first, second, third, *_ = news.entries(service, mara)
    correcting.correct_entry(service, mara, first, "pin")
    correcting.correct_entry(service, mara, second, "hide")
    correcting.correct_entry(service, mara, third, "reword", "Quill faced the Senate.")
    with service.database.read() as connection:
        article = articles.id_of(connection, news.story()[0].url)
    adding.mark_article(service, mara, article, False)
    comparing.vote(service, mara, 7, "neither")
    stopped = Event()
    stopped.set()
    send_due(service, stopped)  # queues the deliveries, and sends none
    service.submit([HALF_WAY])
    drain(service, ["filter"])
    service.submit([QUEUED])
    return {one.slug: views.timeline(service, one).to_json() for one in (company, mara)}


if __name__ == "__main__":
    folder = Path(__file__).parent / sys.argv[1]
    folder.mkdir()
    (folder / "timelines.toml").write_text(SETTINGS)
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        (home / "timelines.toml").write_text(SETTINGS)
        with Service(load_settings(home)) as service:
            (folder / "timelines.json").write_text(json.dumps(fill(service), indent=1) + "\n")
        with closing(sqlite3.connect(home / FILE_NAME)) as connection:
            connection.execute("VACUUM")
        (folder / f"{FILE_NAME}.gz").write_bytes(gzip.compress((home / FILE_NAME).read_bytes()))
