"""Builds the rows of a list of names, one name after another."""

import asyncio
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urlsplit

from ingest.http.addresses import Resolver
from ingest.http.fetch import Fetcher
from ingest.wikipedia.profiles import Ambiguous, MatchedPage, Unreachable, Wikipedia
from newstext import Entity, Problem
from timelines.crawl.network import make_fetcher
from timelines.dataset.builder import Builder, OwnArticles, Tally, Watcher
from timelines.dataset.folder import open_folder
from timelines.settings.crawl import CrawlSettings

_CHOICES_SHOWN = 8


@dataclass(frozen=True)
class Subject:
    """A name to build rows for, with what the user has said about it."""

    entity: Entity
    page: str | None = None


def build(
    subjects: Sequence[Subject],
    output: Path,
    wikipedia: Wikipedia,
    settings: CrawlSettings,
    watcher: Watcher,
    own_articles: OwnArticles,
    *,
    sample_own: bool = True,
    resolver: Resolver | None = None,
) -> Generator[tuple[MatchedPage, Tally], None, None]:
    """Give each name's outcome as it is finished. A name without a page is warned of."""
    with open_folder(output) as folder, _fetching(settings, resolver) as (runner, fetcher):
        builder = Builder(fetcher, folder, settings, watcher, own_articles, sample_own=sample_own)
        for subject in subjects:
            watcher.begin(subject.entity.name)
            try:
                match = _page_of(subject, wikipedia)
            except Unreachable as error:
                raise Problem(f"{error}. Run the command again to resume.") from None
            except Problem as error:
                watcher.warn(f"Skipped {subject.entity.name}: {error}")
            else:
                if match.warning:
                    watcher.warn(match.warning)
                yield match, runner.run(builder.add(match))


@contextmanager
def _fetching(
    settings: CrawlSettings, resolver: Resolver | None
) -> Iterator[tuple[asyncio.Runner, Fetcher]]:
    engines = {settings.gdelt_url: settings.gdelt, settings.google_news_url: settings.google_news}
    hosts = [urlsplit(url).hostname or "" for url, turned_on in engines.items() if turned_on]
    with asyncio.Runner() as runner:
        fetcher = make_fetcher(settings, hosts, resolver)
        try:
            yield runner, fetcher
        finally:
            runner.run(fetcher.__aexit__())


def _page_of(subject: Subject, wikipedia: Wikipedia) -> MatchedPage:
    given = subject.entity
    found = wikipedia.look_up(given.name, subject.page)
    if found is None:
        raise Problem("Wikipedia has no page of that name.")
    if isinstance(found, Ambiguous):
        titles = "; ".join(choice.title for choice in found.choices[:_CHOICES_SHOWN])
        raise Problem(f"{found.reason}. Give the title that you mean: {titles}")
    entity = replace(
        found.entity,
        aliases=tuple(dict.fromkeys((*given.aliases, *found.entity.aliases))),
        required=given.required,
        excluded=given.excluded,
    )
    return replace(found, entity=entity)
