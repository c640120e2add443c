"""Reads the stored articles that may name some subjects, each once for them all."""

import heapq
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from newstext import Article, Document, NameIndex
from summarize.adverse.clippings import Clipping, read_clippings
from summarize.adverse.shortlist import Pile
from timelines.batching import chunks
from timelines.screening.subjects import Subject
from timelines.service import Service
from timelines.store.archive import articles
from timelines.store.archive.extent import Extent
from timelines.store.corrections import mutes
from timelines.store.engine import schema
from timelines.store.names import candidates
from timelines.store.names.entities import Tracked
from timelines.store.screening import sightings

# The latest so many articles in other languages, if they name the subject so often at most.
MOST_FOREIGN, LONGEST_FOREIGN = 10, 15

# It is told which step is under way, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]


def no_progress(step: str, done: int, total: int) -> None:
    pass


@dataclass
class Gathered:
    """What the articles say of one subject.

    Those that are `unread` are in another language, have only a headline, or are from a muted
    outlet. An editor can read some of them, whose clippings are kept as `foreign`.
    """

    subject: Subject
    muted: set[str]
    pile: Pile = field(default_factory=Pile)
    foreign: list[list[Clipping]] = field(default_factory=list)
    articles: int = 0
    unread: int = 0
    outlets: set[str] = field(default_factory=set)
    days: set[date] = field(default_factory=set)

    @property
    def extent(self) -> Extent:
        ends = min(self.days, default=None), max(self.days, default=None)
        return Extent(self.articles, len(self.outlets - {""}), *ends)

    def read(self, document: Document) -> None:
        article = document.article
        if not (clippings := read_clippings(document, self.subject.entity)):
            return
        self.articles += 1
        self.outlets.add(article.publisher)
        self.days.add(article.day)
        is_heard = self.muted.isdisjoint(article.publishers)
        has_text = article.text.strip() not in ("", article.title)
        self.unread += not (is_heard and has_text and document.is_english)
        if is_heard and document.is_english:
            self.pile.add(clippings)
        elif is_heard and has_text and document.is_readable and len(clippings) <= LONGEST_FOREIGN:
            self.foreign.append(clippings)
            self.foreign.sort(key=lambda one: (one[0].source.published, one[0].article))
            del self.foreign[:-MOST_FOREIGN]


def gather(service: Service, subjects: Sequence[Subject], progress: Progress) -> list[Gathered]:
    """From the whole archive, whatever the filter made of it."""
    ids = _proposed(service, subjects)

    def stored() -> Iterator[Article]:
        for done, article in enumerate(_load(service, ids), 1):
            progress("Reading articles", done, len(ids))
            yield article
        with service.database.read() as connection:
            yield from sightings.without_text(connection)

    return _read(service, subjects, stored())


def gather_among(service: Service, subject: Subject, ids: Iterable[int]) -> Gathered:
    return _read(service, [subject], _load(service, ids))[0]


def latest_articles(service: Service, subject: Subject, most: int) -> list[Article]:
    """Those that may name it, but for a muted outlet's."""
    index, muted = NameIndex([subject.entity]), _muted(service, subject)
    stored = _load(service, _proposed(service, [subject]))
    named = (one for one in stored if muted.isdisjoint(one.publishers) and index.candidates(one))
    return heapq.nlargest(most, named, key=lambda one: (one.published.isoformat(), one.key))


def _muted(service: Service, subject: Subject) -> set[str]:
    with service.database.read() as connection:
        muted = mutes.of(connection, subject.tracked.id if subject.tracked else None)
    return {outlet for outlet, _ in muted}


def _read(
    service: Service, subjects: Sequence[Subject], stored: Iterable[Article]
) -> list[Gathered]:
    gathered = [Gathered(one, _muted(service, one)) for one in subjects]
    index = NameIndex([one.entity for one in subjects])
    for article in stored:
        document = Document(article)
        for place in index.candidates(article):
            gathered[place].read(document)
    return gathered


def _proposed(service: Service, subjects: Sequence[Subject]) -> Collection[int]:
    with service.database.read() as connection:
        ids = set(candidates.unindexed(connection))
        for subject in subjects:
            found = candidates.proposed(connection, Tracked(0, "", subject.entity))
            if found is None:
                return range(1, articles.last_id(connection) + 1)
            ids |= found
    return ids


def _load(service: Service, ids: Iterable[int]) -> Iterator[Article]:
    for chunk in chunks(sorted(ids), 200):
        with service.database.read() as connection:
            batch = articles.load(connection, schema.articles.c.id.in_(chunk))
        yield from (one.article for one in batch)
