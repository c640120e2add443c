"""What the index of words costs, and how a search's cost grows with the archive.

    python -m benchmarks.search [--data ../shared/data] [--database-url URL]

The store is filled directly. Past the corpus's end, its articles come again at new addresses, so
every query has ten times the matches in ten times the articles.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import count, islice
from pathlib import Path

from ingest.files import read_articles
from newstext import Article
from timelines.batching import chunks
from timelines.searching.finding import search
from timelines.service import Service
from timelines.settings import Settings
from timelines.store.archive import articles, merging, search_index
from timelines.store.operations import census

SIZES = (10_000, 100_000)
REPEATS, BATCH = 7, 100
QUERIES = (
    "zeppelin",
    "resigns",
    "lawsuit OR sued -court",
    '"net neutrality"',
    '"white house"',
    '"house white"',
    '"white house" budget',
    "president",
)


def endless(folder: Path) -> Iterator[Article]:
    for lap in count():
        for path in sorted(folder.glob("*.jsonl*")):
            for row in read_articles(path):
                if isinstance(row, Article):
                    published = row.published + timedelta(days=1000 * lap)
                    url = f"https://{row.outlet}/{lap}/{row.digest}"
                    yield replace(row, url=url, published=published, seen=published)


def milliseconds(service: Service, query: str) -> tuple[float, int]:
    """SQLite works in this process, so its CPU time is the cost, whatever else is running."""
    times, clock = [], time.process_time if service.database.is_sqlite else time.perf_counter
    for _ in range(REPEATS):
        start = clock()
        total = search(service, query).total
        times.append(1000 * (clock() - start))
    return statistics.median(times), total


def print_index_cost(service: Service) -> None:
    with service.database.read() as connection:
        if service.database.is_sqlite:
            sizes = census.table_bytes(connection)
            index = sum(n for name, n in sizes.items() if name.startswith(search_index.PREFIX))
        else:
            both = "SELECT pg_relation_size('search_texts') + pg_relation_size('search_titles')"
            sizes, index = (
                census.table_bytes(connection),
                connection.exec_driver_sql(both).scalar_one(),
            )
    print(f"the index adds {index / (sizes.total() - index):.0%} to a store of articles alone")


def print_indexing_time(service: Service) -> None:
    """Indexes the store again, in the filter's batches. PostgreSQL's time is its server's."""
    if not service.database.is_sqlite:
        return
    with service.database.write() as connection:
        connection.exec_driver_sql("INSERT INTO search_index (search_index) VALUES ('delete-all')")
        last = articles.last_id(connection)
    start = time.process_time()
    for ids in chunks(range(1, last + 1), BATCH):
        with service.database.write() as connection:
            search_index.add(connection, ids)
    print(f"indexing them takes {time.process_time() - start:.1f} CPU-seconds")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--database-url", default="", help="An empty PostgreSQL database.")
    options = parser.parse_args()
    source, stored, measured = endless(options.data / "stream"), 0, []
    with (
        tempfile.TemporaryDirectory() as home,
        Service(Settings(home=Path(home), database_url=options.database_url)) as service,
    ):
        for size in SIZES:
            for batch in chunks(islice(source, size - stored), BATCH):
                with service.database.write() as connection:
                    merging.merge(connection, batch)
            with service.database.engine.connect() as connection:
                if not service.database.is_sqlite:  # as autovacuum soon would
                    settled = connection.execution_options(isolation_level="AUTOCOMMIT")
                    settled.exec_driver_sql("VACUUM ANALYZE")
            stored = size
            print(f"{size:,} articles: ", end="")
            print_index_cost(service)
            if size == SIZES[0]:
                print_indexing_time(service)
            measured.append([milliseconds(service, query) for query in QUERIES])
    for query, (small, few), (large, many) in zip(QUERIES, *measured, strict=True):
        costs = f"{small:6.1f} ms for {few:6,}; {large:6.1f} ms for {many:6,}"
        print(f"{query:24} {costs}; {large / small:.1f} times")


if __name__ == "__main__":
    main()
