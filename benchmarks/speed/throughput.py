"""Whole runs of the command: against spaCy, on more cores, with more names or a busy day."""

import os
import time
import uuid
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import cycle, islice
from pathlib import Path

from benchmarks import extraction
from benchmarks.speed.corpus import Corpus, varied
from benchmarks.speed.figures import Figure
from benchmarks.speed.processes import Cost, Installation, write_articles, write_names
from timelines.parser_model import locate_parser


@cache
def stream_cost(corpus: Corpus, scratch: Path, cores: int) -> tuple[Cost, Cost]:
    """Importing and running the stream, and showing each timeline with a command of its own."""
    installation = Installation(scratch / f"stream-{cores}", cores)
    loading = installation.load(corpus.names_file, corpus.articles_file)
    return loading, sum((installation.run("show", one.name) for one in corpus.entities), Cost())


def stream(corpus: Corpus, scratch: Path) -> Iterator[Figure]:
    (loading, showing), baseline = stream_cost(corpus, scratch, 2), _spacy_seconds(corpus)
    whole = loading + showing
    detail = f"{baseline:.0f} s against {loading.cpu:.0f} s, and {showing.cpu:.0f} s to show"
    yield Figure(
        "spaCy's CPU time over ours, whole stream", baseline / whole.cpu, detail, at_least=20
    )
    disk = Installation(scratch / "stream-2").megabytes
    yield Figure(
        "Peak memory of all processes, MB", whole.memory, f"{disk:.0f} MB on disk", at_most=1000
    )


def cores(corpus: Corpus, scratch: Path) -> Iterator[Figure]:
    one, two = (stream_cost(corpus, scratch, count) for count in (1, 2))
    slow, fast = sum(one, Cost()).wall, sum(two, Cost()).wall
    yield Figure(
        "Wall time, one core over two",
        slow / fast,
        f"{slow:.0f} s against {fast:.0f} s",
        at_least=1.6,
    )
    detail = f"{one[0].wall:.0f} s against {two[0].wall:.0f} s"
    yield Figure("The same, without the 40 `show` commands", one[0].wall / two[0].wall, detail)


def names(corpus: Corpus, scratch: Path) -> Iterator[Figure]:
    listing = write_names(scratch / "names.json", corpus.many_names(10_000))
    many = Installation(scratch / "names").load(listing, corpus.articles_file)
    few = stream_cost(corpus, scratch, 2)[0]
    detail = f"{many.cpu:.0f} s against {few.cpu:.0f} s; {many.memory:.0f} MB"
    yield Figure("CPU, 10,000 names over 40", many.cpu / few.cpu, detail, at_most=1.5)


def big_day(corpus: Corpus, scratch: Path) -> Iterator[Figure]:
    entity, articles = corpus.busy_entity
    listing = write_names(scratch / "one.json", [{"name": entity.name, "aliases": entity.aliases}])
    day, cpu = articles[-1].published, {}
    for count in (500, 5000):
        drawn = enumerate(islice(cycle(articles[::2]), count))
        rows = (replace(varied(article, number), published=day) for number, article in drawn)
        file = write_articles(scratch / "day.jsonl", rows)
        cpu[count] = Installation(scratch / f"day-{count}", cores=1).load(listing, file).cpu
    detail = f"{cpu[5000]:.0f} s against {cpu[500]:.0f} s"
    yield Figure(
        "CPU, 5,000 articles on one day over 500", cpu[5000] / cpu[500], detail, at_most=12
    )


def crawl(corpus: Corpus, scratch: Path) -> Iterator[Figure]:
    pages = [html for html, _, _ in extraction.read_pages(corpus.data)]
    ours, theirs = extraction.crawling_seconds(pages)
    detail = f"{len(pages) / ours:.0f} against {len(pages) / theirs:.0f}"
    yield Figure("Pages crawled a CPU-second, over newspaper3k", theirs / ours, detail, at_least=3)


def kafka(corpus: Corpus, scratch: Path) -> Iterator[Figure]:
    import psycopg

    server, brokers = os.environ.get("TEST_DATABASE_URL"), os.environ.get("TEST_KAFKA_SERVERS")
    if not (server and brokers):
        print('| Kafka and PostgreSQL | not measured | | first run `eval "$(.ci/servers start)"` |')
        return
    cpu = {}
    for workers in (1, 2):
        name = f"bench_{uuid.uuid4().hex}"
        settings = {
            "database_url": f"{server.rpartition('/')[0]}/{name}",
            "kafka_servers": brokers,
            "kafka_prefix": f"{name}.",
        }
        installation = Installation(scratch / name, settings=settings)
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
            installation.run("track", "--from", corpus.names_file, "--no-lookup")
            installation.run("import", corpus.articles_file)
            cpu[workers] = installation.run("run", "--once", "--workers", workers).cpu
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
    each = {workers: 1000 * seconds / len(corpus.articles) for workers, seconds in cpu.items()}
    detail = f"{each[2]:.1f} ms against {each[1]:.1f} ms an article"
    yield Figure(
        "Kafka and PostgreSQL: CPU, two workers over one", cpu[2] / cpu[1], detail, at_most=1.1
    )


def _spacy_seconds(corpus: Corpus) -> float:
    """One pass of the full model, timed on every 100th article after warming up."""
    import spacy

    parse, sample = spacy.load(locate_parser()), corpus.articles[::100]
    parse(sample[0].text)
    began = time.process_time()
    for article in sample:
        parse(article.text)
    seconds = time.process_time() - began
    words = [sum(len(one.text.split()) for one in among) for among in (corpus.articles, sample)]
    return seconds * words[0] / words[1]
