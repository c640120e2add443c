"""One entity's rows, by the method of Guevara, Haber and Pascha: half cited, half passed over."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice
from typing import Protocol

from ingest.http.fetch import Fetcher
from ingest.wikipedia.citations import Footnote, read_citations
from ingest.wikipedia.profiles import MatchedPage
from newstext import Article, Document, Entity, are_copies
from newstext.urls import address_key, host_of
from relevance.negatives import Gap, balance, find_gaps, gap_of, sampling_order
from timelines.dataset.folder import Folder
from timelines.dataset.headlines import Sitemaps, same_headline
from timelines.dataset.pages import OTHER_STORY, Pages, Unusable
from timelines.dataset.searches import Candidate, Searches
from timelines.settings.crawl import CrawlSettings

TRIES_FOR_A_NEGATIVE = 10

# The stored articles that name an entity and were published between two days.
OwnArticles = Callable[[Entity, date, date], Iterable[Article]]


class Watcher(Protocol):
    def begin(self, name: str) -> None: ...

    def step(self, what: str, done: int, total: int) -> None: ...

    def warn(self, message: str) -> None: ...


@dataclass
class Tally:
    """What became of an entity's citations and candidates."""

    citations: int = 0
    positives: int = 0
    candidates: int = 0
    pairs: int = 0
    skipped: Counter[str] = field(default_factory=Counter)


class Builder:
    """`own_articles` always serves to find a headline's page; with `sample_own`, as candidates."""

    def __init__(
        self,
        fetcher: Fetcher,
        folder: Folder,
        settings: CrawlSettings,
        watcher: Watcher,
        own_articles: OwnArticles,
        *,
        sample_own: bool = True,
    ) -> None:
        self._folder = folder
        self._watcher = watcher
        self._own_articles = own_articles
        self._sample_own = sample_own
        self._pages = Pages(fetcher, folder, settings.extractor)
        self._searches = Searches(fetcher, folder, settings, watcher.warn)
        self._sitemaps = Sitemaps(fetcher, folder)

    async def add(self, match: MatchedPage) -> Tally:
        """Put an entity's rows in the folder, if it has both kinds."""
        entity, citations = match.entity, read_citations(match.wikitext)
        news = [citation for citation in citations if citation.news]
        tally, taken = Tally(citations=len(news)), _Taken()
        positives = await self._positives(entity, news, taken, tally)
        tally.positives = len(positives)
        days = [article.day for article in positives]
        # A cited page that could not be read still marks an event, and has its cool-down.
        marked = [c.published for c in news if c.published and days]
        gaps = find_gaps([*days, *(day for day in marked if min(days) < day < max(days))])
        taken.addresses.update(address_key(citation.url) for citation in citations)
        taken.headlines = [citation.title for citation in news]
        negatives = await self._negatives(entity, gaps, len(positives), taken, tally)
        pairs = balance(days, [article.day for article in negatives])
        if pairs:
            self._folder.add_entity(match, [(positives[p], negatives[n]) for p, n in sorted(pairs)])
        tally.pairs = len(pairs)
        return tally

    async def _positives(
        self, entity: Entity, citations: Sequence[Footnote], taken: "_Taken", tally: Tally
    ) -> list[Article]:
        done = 0

        async def read(citation: Footnote) -> Document | None:
            nonlocal done
            document = await _counting_faults(self._pages.cited(citation, entity), tally)
            done += 1
            self._watcher.step("cited pages", done, len(citations))
            return document

        documents = await asyncio.gather(*map(read, citations))
        return [doc.article for doc in documents if doc and taken.admits(doc, tally)]

    async def _negatives(
        self, entity: Entity, gaps: Sequence[Gap], wanted: int, taken: "_Taken", tally: Tally
    ) -> list[Article]:
        candidates = [
            candidate
            for candidate in await self._candidates(entity, gaps)
            if not candidate.url or address_key(candidate.url) not in taken.addresses
        ]
        order = sampling_order([candidate.day for candidate in candidates], gaps)
        tally.candidates = len(order)
        waiting = islice(order, wanted * TRIES_FOR_A_NEGATIVE)
        negatives: list[Article] = []
        while batch := [candidates[i] for i in islice(waiting, wanted - len(negatives))]:
            self._watcher.step("uncited pages", len(negatives), wanted)
            # One at a time, so that each outlet's sitemaps are fetched once.
            urls = [candidate.url or await self._sitemaps.find(candidate) for candidate in batch]
            reads = (
                _counting_faults(self._uncited(candidate, url, entity, gaps), tally)
                for candidate, url in zip(batch, urls, strict=True)
            )
            documents = await asyncio.gather(*reads)
            negatives += [doc.article for doc in documents if doc and taken.admits(doc, tally)]
        return negatives

    async def _candidates(self, entity: Entity, gaps: Sequence[Gap]) -> list[Candidate]:
        if not gaps:
            return []
        # Only their addresses are taken: stored text may have come from another extractor.
        own = [
            Candidate(article.day, article.title, article.url)
            for article in self._own_articles(entity, gaps[0].first, gaps[-1].last)
            if article.url
        ]
        by_outlet: dict[str, list[Candidate]] = {}
        for candidate in own:
            by_outlet.setdefault(host_of(candidate.url), []).append(candidate)
        found = list(own) if self._sample_own else []
        for number, gap in enumerate(gaps):
            self._watcher.step("searches", number, len(gaps))
            for hit in await self._searches.candidates(entity, gap):
                found.append(_among(hit, by_outlet.get(host_of(hit.site), [])))
        distinct = {address_key(c.url) if c.url else f"{c.site} {c.title}": c for c in found}
        return list(distinct.values())

    async def _uncited(
        self, candidate: Candidate, url: str, entity: Entity, gaps: Sequence[Gap]
    ) -> Document:
        if not url:
            raise Unusable("not found by headline")
        document = await self._pages.read(url, entity, candidate.title, candidate.day)
        if not candidate.url and not same_headline(candidate.title, document.article.title):
            raise Unusable(OTHER_STORY)
        if not gap_of(document.article.day, gaps):
            raise Unusable("too near a citation")
        return document


class _Taken:
    """The addresses and stories that an entity's rows already have, or that its page cites."""

    def __init__(self) -> None:
        self.addresses: set[str] = set()
        self.headlines: list[str] = []
        self._fingerprints: list[str] = []

    def admits(self, document: Document, tally: Tally) -> bool:
        copied = any(are_copies(document.fingerprint, other) for other in self._fingerprints)
        # One article has many addresses, and the one that is cited may no longer work.
        cited = any(same_headline(document.article.title, other) for other in self.headlines)
        if copied or cited or document.article.key in self.addresses:
            tally.skipped["repeats"] += 1
            return False
        self.addresses.add(document.article.key)
        self._fingerprints.append(document.fingerprint)
        return True


def _among(hit: Candidate, stored: Sequence[Candidate]) -> Candidate:
    """Give a bare headline the address of a stored article that has it."""
    near = (own for own in stored if abs((own.day - hit.day).days) <= 1)
    same = next((own for own in near if same_headline(hit.title, own.title)), None)
    return replace(hit, url=same.url) if same else hit


async def _counting_faults(reading: Awaitable[Document], tally: Tally) -> Document | None:
    try:
        return await reading
    except Unusable as reason:
        tally.skipped[str(reason)] += 1
        return None
