"""Reads the stored articles that may name some subjects, each once for them all."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from newstext import Article, Document, NameIndex
from summarize.adverse.clippings import read_clippings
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

# It is told which step is under way, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]


@dataclass
class Gathered:
    """What the articles say of one subject. Those that name it but give no clipping are `unread`.

    They are in another language, have only a headline, or are from a muted outlet.
    """

    subject: Subject
    muted: set[str]
    pile: Pile = field(default_factory=Pile)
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
        is_heard = document.is_english and self.muted.isdisjoint(article.publishers)
        self.unread += not (is_heard and article.text.strip() not in ("", article.title))
        if is_heard:
            self.pile.add(clippings)


def gather(service: Service, subjects: Sequence[Subject], progress: Progress) -> list[Gathered]:
    """From the whole archive, whatever the filter made of it."""
    ids = _proposed(service, subjects)

    def stored() -> Iterator[Article]:
        for done, article in enumerate(_load(service, ids)):
            progress("Reading articles", done, len(ids))
            yield article
        with service.database.read() as connection:
            yield from sightings.without_text(connection)

    return _read(service, subjects, stored())


def gather_among(service: Service, subject: Subject, ids: Iterable[int]) -> Gathered:
    return _read(service, [subject], _load(service, ids))[0]


def _read(
    service: Service, subjects: Sequence[Subject], stored: Iterable[Article]
) -> list[Gathered]:
    with service.database.read() as connection:
        whose = [one.tracked.id if one.tracked else None for one in subjects]
        muted = {id: {outlet for outlet, _ in mutes.of(connection, id)} for id in set(whose)}
    gathered = [Gathered(one, muted[id]) for one, id in zip(subjects, whose, strict=True)]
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
