"""Makes years of news from the stream, and fills a store with it."""

import random
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

from benchmarks.speed.corpus import Corpus, varied
from benchmarks.speed.processes import Cost, Installation, write_names
from newstext import Article
from timelines.batching import chunks
from timelines.service import open_folder
from timelines.stages import upkeep

NAMES = 200
# 300,000 articles take three years.
BETWEEN_ARTICLES = timedelta(days=3 * 365) / 300_000
# Seen any sooner, an article would be news, and each of a thousand days would be announced.
SEEN_AFTER = timedelta(days=4)
WEEK = timedelta(weeks=1)
PER_RUN = 30_000


def names(corpus: Corpus) -> tuple[list[str], str]:
    """Those to follow besides the stream's own, and one more to follow later."""
    *others, spare = random.Random(0).sample(
        corpus.other_names(range(3, 16)), NAMES - len(corpus.entities) + 1
    )
    return others, spare


def history(corpus: Corpus, count: int, end: datetime) -> Iterator[Article]:
    """So many articles up to `end`, oldest first. A shorter history is the end of a longer one."""
    for back in range(count, 0, -1):
        copy, place = divmod(-back, len(corpus.articles))
        article = varied(corpus.articles[place], copy)
        # By whole weeks, so that "on Tuesday" still means what it did.
        weeks = (end - SEEN_AFTER - back * BETWEEN_ARTICLES - article.published) // WEEK
        published = article.published + weeks * WEEK
        yield replace(article, published=published, seen=published + SEEN_AFTER)


def news(corpus: Corpus, count: int, end: datetime) -> Iterator[Article]:
    """What is published next, at the history's pace."""
    for place, article in enumerate(corpus.articles[:count]):
        yield replace(varied(article, 0), published=end - (count - place) * BETWEEN_ARTICLES)


def fill(home: Path, corpus: Corpus, count: int, end: datetime) -> Cost:
    """The real command judges every article and writes every timeline. Returns what that cost."""
    installation, cost = Installation(home), Cost()
    listing = write_names(home.with_suffix(".json"), corpus.with_names(names(corpus)[0]))
    installation.run("track", "--from", listing, "--no-lookup")
    installation.run("run", "--once")
    with open_folder(home) as service:
        for articles in chunks(history(corpus, count, end), PER_RUN):
            service.submit(articles)
            cost += installation.run("run", "--once", "--only", "filter")
        cost += installation.run("run", "--once")
        upkeep.prune(service)
    return cost
