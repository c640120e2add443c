"""The two stores, and the names, entries and files that the jobs ask each about."""

import asyncio
import json
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks.jobs.steps import Desk
from benchmarks.loopback import answer
from benchmarks.speed import disk
from benchmarks.speed.corpus import Corpus, varied
from benchmarks.speed.processes import Installation, write_articles
from ingest.files import read_articles
from newstext import Article
from timelines import followed, screen, search, timeline
from timelines.names import coverage
from timelines.reading.research import MOST_NAMES
from timelines.store.archive import imports

NEW_ARTICLES = 100
_FEED = b'<rss version="2.0"><channel><title>The Ledger</title></channel></rss>'


@dataclass(frozen=True)
class Store:
    """`news` is a file of articles that it does not have."""

    home: Path
    news: Path


def filled_stores(data: Path, folder: Path) -> list[Store]:
    """The business news, which nothing was tuned to, and the start of the stream."""
    folder, stream = folder.resolve(), Corpus(data)
    rows = read_articles(data / "companies" / "articles.jsonl.gz")
    business = [row for row in rows if isinstance(row, Article)]
    return [
        _filled(folder / "small", data / "companies" / "entities.json", business),
        _filled(folder / "large", stream.names_file, stream.articles[: disk.ARTICLES]),
    ]


def _filled(home: Path, names: Path, articles: list[Article]) -> Store:
    home.parent.mkdir(parents=True, exist_ok=True)
    if home.exists():
        Installation(home).run("run", "--once")
    else:
        Installation(home).load(names, write_articles(home.with_suffix(".jsonl"), articles))
    news = (varied(article, 1) for article in articles[-NEW_ARTICLES:])
    return Store(home, write_articles(home.with_suffix(".news.jsonl"), news))


def values_of(desk: Desk, store: Store, port: int) -> dict[str, Any]:
    """The name is the one with the most articles, and the outlet the one that has most of them."""
    service, site = desk.service, f"http://127.0.0.1:{port}"
    names = sorted(followed(service), key=lambda one: -coverage.acceptance(service, one).articles)
    busy, entries = names[0], timeline(service, names[0]).entries
    judged, _ = coverage.judged(service, busy, "accepted", (None, None), 1000)
    outlets = [one.outlet for one in judged]
    subjects = (screen(service, [one]).subjects[0] for one in reversed(names))
    accused = next(one for one in subjects if one.findings)
    with service.database.read() as connection:
        last_import = max((one.id for one in imports.latest(connection)), default=0)
    opml = store.news.with_name("feeds.opml")
    opml.write_text(f'<opml><body><outline xmlUrl="{site}/feed"/></body></opml>')
    return {
        "name": busy.name,
        "slug": busy.slug,
        "kind": busy.entity.kind,
        "names": [one.name for one in names[:MOST_NAMES]],
        "few": [one.name for one in islice(reversed(names), 3)],
        "accused": accused.name,
        "accused_kind": next(one.entity.kind for one in names if one.name == accused.name),
        "finding": accused.findings[0].id,
        "entry": entries[0].id,
        "wanted": entries[0].id,
        "day": entries[0].date.isoformat(),
        "week": (entries[-1].date - timedelta(weeks=1)).isoformat(),
        "article": judged[0].id,
        "url": judged[0].url,
        "key": search(service, busy.name).articles[0].key,
        "outlet": max(sorted(set(outlets)), key=outlets.count),
        "words": "lawsuit OR sued",
        "question": f"Who sued {busy.name}?",
        "stranger": "Supreme Court",
        "news": str(store.news),
        "rows": list(map(json.loads, store.news.read_bytes().splitlines())),
        "opml": str(opml),
        "feed": f"{site}/feed",
        "page": f"{site}/page",
        "port": port,
        "number": last_import + 1,
    } | dict.fromkeys(("correction", "webhook", "digest", "source"), 1)


async def publisher(host: str, path: str, head: str, writer: asyncio.StreamWriter) -> None:
    """Has an empty feed and one page, and takes any webhook's message."""
    story = "<p>The harbour board met on Tuesday, and agreed to dredge the channel.</p>" * 20
    dated = '<meta property="article:published_time" content="2024-03-05">'
    page = f"<html><head><title>Board meets</title>{dated}</head><article>{story}</article></html>"
    writer.write(answer({"/feed": _FEED, "/page": page.encode()}.get(path, b"")))
    await writer.drain()
