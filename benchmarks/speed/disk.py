"""What a store takes on its disk once its articles are read and its timelines written."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.corpus import Corpus
from benchmarks.speed.figures import Figure
from benchmarks.speed.processes import MEGABYTE, Installation, write_articles
from timelines.operations.status import SEARCH_INDEX, status
from timelines.service import open_folder
from timelines.store.engine.shrinking import used_and_unused

ARTICLES = 5140


def disk(corpus: Corpus, scratch: Path) -> Iterator[Figure]:
    installation = Installation(scratch / "disk")
    listing = write_articles(scratch / "disk.jsonl", corpus.articles[:ARTICLES])
    installation.load(corpus.names_file, listing)
    yield from figures(installation)


def figures(installation: Installation) -> Iterator[Figure]:
    """All that is not the index counts as the store, its unused pages and its log included."""
    whole = installation.megabytes
    with open_folder(installation.home) as service:
        now = status(service, space=True)
        with service.database.read() as connection:
            unused = used_and_unused(connection)[1] / MEGABYTE
    uses = {use: size / MEGABYTE for use, size in now.space.items()}
    index = uses.pop(SEARCH_INDEX)
    yield Figure(
        f"MB on disk for {sum(now.articles.values()):,} articles, without the search index",
        whole - index,
        ", ".join(f"{size:.1f} {use}" for use, size in uses.items() if size >= 0.1),
        at_most=36.7,
    )
    detail = f"{index:.1f} MB, of {whole:.1f} MB in all"
    yield Figure("The search index adds, %", 100 * index / (whole - index), detail, at_most=40)
    yield Figure("MB not handed back to the disk", unused, "after `run --once`")
