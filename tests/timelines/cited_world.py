"""Invented Wikipedia pages and the news that they cite, served on loopback."""

import gzip
import json
import random
from datetime import UTC, date, datetime, timedelta
from urllib.parse import urlsplit

from ingest.wikipedia.profiles import Wikipedia
from newstext import Article, Entity, slugify
from tests.ingest.newsroom import page, to_loopback
from tests.ingest.wikipedia_stand_in import HUMAN, Page
from timelines.dataset.run import Subject, build
from timelines.settings.crawl import CrawlSettings

NAME = "Mara Quill"
START = date.today() - timedelta(days=85)
WORDS = [
    *("harbour", "ferry", "school", "bridge", "library", "market", "tunnel", "garden", "museum"),
    *("clinic", "stadium", "theatre", "quarry", "orchard", "railway", "lighthouse", "reservoir"),
    *("factory", "chapel", "airfield", "brewery", "hostel", "arcade", "foundry"),
]
PLACES = [
    side + word for side in ("north", "south", "east", "west", "old", "new") for word in WORDS
]


class World:
    """An invented Wikipedia, and the outlets that it cites."""

    def __init__(self, wiki, newsroom, output, host="daily.test"):
        self.wiki, self.newsroom, self.output, self.host = wiki, newsroom, output, host
        self.own, self.warnings = [], []
        self._chance = random.Random(1)

    def story(self, day, name=NAME, *, central=True, path=None, host=None):
        things = self._chance.sample(PLACES, 36)
        lines = [
            f"The plan for {a} and the {b} was that the {c} would be in {d} by then."
            for a, b, c, d in zip(*[iter(things[4:])] * 4, strict=True)
        ]
        title = " ".join(things[:4]).capitalize()
        if central:
            lines = [f"{name} resigned over the {things[0]} on Tuesday.", *lines]
            lines.append(f"{name} said that the {things[1]} had cost too much.")
        else:
            lines.append(f"{name} was among the guests at the {things[0]}.")
        published = datetime.combine(START + timedelta(days=day), datetime.min.time(), UTC)
        head = f'<meta property="article:published_time" content="{published.isoformat()}">'
        path = path or f"/{slugify(title)}"
        url = self.newsroom.serve(path, page(title, lines, head), host or self.host)
        return Article("\n\n".join(lines), published, url, title)

    def cite(self, article, name=NAME, more=""):
        lead = f"{name} is the mayor of Port Ansel."
        entry = self.wiki.pages.setdefault(name, Page(f"'''{name}''' is it.", lead, claims=HUMAN))
        fields = f"url={article.url}|title={article.title}|date={article.day}{more}"
        entry.wikitext += f"<ref>{{{{cite news|{fields}}}}}</ref>"
        return article

    def answer(self, article, answer):
        self.newsroom.serve(urlsplit(article.url).path, answer)

    def build(self, *names, sample_own=True, **settings):
        engines = {
            f"{name}_url": self.newsroom.url(f"/{name}", "search.test")
            for name in ("gdelt", "google_news")
        }
        allowed = ["daily.test", "archive.test"]
        settings = CrawlSettings(allowed_hosts=allowed, host_delay=0, **engines, **settings)
        urls = self.wiki.api_url, self.wiki.wikidata_url
        with Wikipedia("test-bot/1", *urls, patient=True, sleep=lambda _: None) as wikipedia:
            outcomes = build(
                [Subject(Entity(name)) for name in names or [NAME]],
                self.output,
                wikipedia,
                settings,
                self,
                lambda *_: self.own,
                sample_own=sample_own,
                resolver=to_loopback,
            )
            return [tally for _, tally in outcomes]

    def read(self, name="wiki-cited"):
        with gzip.open(self.output / f"{name}.jsonl.gz") as lines:
            return [json.loads(line) for line in lines]

    def urls(self, label):
        return {row["url"] for row in self.read() if row["label"] == label}

    def begin(self, name):
        pass

    def step(self, what, done, total):
        assert 0 <= done <= total

    def warn(self, message):
        self.warnings.append(message)
