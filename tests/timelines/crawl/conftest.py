"""A service, a clock that tests move, and a newsroom for the crawler to read."""

from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import select

from tests.ingest.newsroom import STORY, Newsroom, item, page, rss, to_loopback
from timelines import crawl
from timelines.runtime.workers import drain
from timelines.store.engine import schema

START = datetime(2024, 3, 5, 12, tzinfo=UTC)
TODAY = "Tue, 05 Mar 2024 09:00:00 GMT"
SUBJECTS = (
    "ferry timetable",
    "lighthouse lamp",
    "lifeboat station",
    "herring quota",
    "school roof",
)


@pytest.fixture
def world(service):
    with Newsroom() as room:
        yield World(service, room)


@pytest.fixture
def any_store_world(any_store_service):
    with Newsroom() as room:
        yield World(any_store_service, room)


class World:
    def __init__(self, service, room):
        self.service, self.room, self.now = service, room, START
        service.clock = lambda: self.now
        self.set(host_delay=0, crawl_tick=0.01, fetch_deadline=20)
        self.submitted = []
        submit = service.submit
        service.submit = lambda articles: (self.submitted.extend(articles), submit(articles))

    def set(self, **settings):
        for name, value in settings.items():
            setattr(self.service.settings, name, value)

    def add(self, *items, path="/feed", host="daily.test"):
        url = self.room.serve(path, rss(*items), host)
        crawl.add_source(self.service, url, look=False)
        return url

    def story(self, number, head="", **fields):
        """Serve a page of its own subject, and return its feed item."""
        subject = SUBJECTS[number]
        paragraphs = [f"The council discussed the {subject} at length.", *STORY[1:]]
        url = self.room.serve(f"/{number}", page(subject, paragraphs, head))
        return item(**{"link": url, "title": subject, "pubDate": TODAY, **fields})

    def crawler(self):
        return crawl.Crawler(self.service, to_loopback)

    def crawl(self):
        self.now += timedelta(seconds=1)
        self.crawler().once()

    def wait(self, **time):
        """Move the clock, and do what the daemon would then do."""
        self.now += timedelta(**time)
        self.crawler().once(only_due=True)

    def articles(self):
        drain(self.service)
        query = select(schema.articles, schema.texts.c.text).outerjoin(schema.texts)
        with self.service.database.read() as connection:
            return connection.execute(query.order_by(schema.articles.c.url)).all()

    def source(self):
        [source] = crawl.list_sources(self.service)
        return source
