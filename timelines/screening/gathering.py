"""Reads the stored articles that may name some subjects, each once for them all."""

import heapq
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache

from newstext import Article, Document, Entity, NameIndex
from summarize.adverse.clippings import Clipping, read_clippings
from summarize.adverse.shortlist import Pile
from timelines.batching import chunks
from timelines.screening.subjects import Subject
from timelines.service import Service
from timelines.store.archive import articles
from timelines.store.archive.extent import Extent
from timelines.store.corrections import mutes
from timelines.store.engine import schema
from timelines.store.engine.database import Database
from timelines.store.names import candidates
from timelines.store.names.entities import Tracked
from timelines.store.screening import sightings

# The latest so many articles in other languages, if they name the subject so often at most.
MOST_FOREIGN, LONGEST_FOREIGN = 10, 15
LOADED_AT_ONCE, REMEMBERED_SUBJECTS = 200, 8

# It is told which step is under way, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]


def no_progress(step: str, done: int, total: int) -> None:
    pass


@dataclass
class Gathered:
    """What the articles say of one subject.

    Those that are `unread` are in another language, have only a headline, or are from a muted
    outlet. An editor can read some of them, whose clippings are kept as `foreign`.
    `unreached` counts the articles that may name it, and were left for a later look.
    """

    subject: Subject
    muted: set[str]
    pile: Pile = field(default_factory=Pile)
    foreign: list[list[Clipping]] = field(default_factory=list)
    articles: int = 0
    unread: int = 0
    unreached: int = 0
    outlets: set[str] = field(default_factory=set)
    days: set[date] = field(default_factory=set)

    @property
    def extent(self) -> Extent:
        ends = min(self.days, default=None), max(self.days, default=None)
        return Extent(self.articles, len(self.outlets - {""}), *ends)

    def copy(self) -> "Gathered":
        outlets, days, foreign = set(self.outlets), set(self.days), list(self.foreign)
        return replace(self, pile=self.pile.copy(), foreign=foreign, outlets=outlets, days=days)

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


@dataclass
class _Memory:
    """What was last gathered of one subject, and the version of each article behind it."""

    last: tuple[Gathered, sightings.Versions] | None = None


def gather(
    service: Service, subjects: Sequence[Subject], progress: Progress, most: int | None = None
) -> list[Gathered]:
    """From the whole archive, whatever the filter made of it.

    For one subject, a call reads at `most` so many articles: the latest that none has read before.
    """
    ids, gathered = _proposed(service, subjects), [_begun(service, one) for one in subjects]
    if len(gathered) == 1:
        gathered = [_caught_up(service, gathered[0], ids, progress, most)]
    else:
        _read(gathered, _load(service, ids, progress))
    with service.database.read() as connection:
        return _read(gathered, sightings.without_text(connection))


def gather_among(service: Service, subject: Subject, ids: Iterable[int]) -> Gathered:
    return _read([_begun(service, subject)], _load(service, ids))[0]


def _caught_up(
    service: Service, begun: Gathered, ids: Collection[int], progress: Progress, most: int | None
) -> Gathered:
    """A name that is opened again has only its new articles read, unless an old one has changed."""
    memory = _memory(service.database, begun.subject.entity, frozenset(begun.muted))
    with service.database.read() as connection:
        versions = sightings.versions(connection, ids)
    gathered, read = memory.last or (begun, {})
    if not read.items() <= versions.items():
        gathered, read = begun, {}
    now = sorted(versions.keys() - read.keys(), reverse=True)[:most]
    [gathered] = _read([gathered.copy()], _load(service, now, progress))
    read = {id: versions[id] for id in (*read, *now)}
    memory.last = gathered, read
    return replace(gathered.copy(), subject=begun.subject, unreached=len(versions) - len(read))


@lru_cache(REMEMBERED_SUBJECTS)
def _memory(database: Database, entity: Entity, muted: frozenset[str]) -> _Memory:
    return _Memory()


def _begun(service: Service, subject: Subject) -> Gathered:
    return Gathered(subject, _muted(service, subject))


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


def _read(gathered: list[Gathered], stored: Iterable[Article]) -> list[Gathered]:
    index = NameIndex([one.subject.entity for one in gathered])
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


def _load(
    service: Service, ids: Iterable[int], progress: Progress = no_progress
) -> Iterator[Article]:
    ordered = sorted(ids)
    for done, chunk in enumerate(chunks(ordered, LOADED_AT_ONCE)):
        with service.database.read() as connection:
            batch = articles.load(connection, schema.articles.c.id.in_(chunk))
        for place, one in enumerate(batch, done * LOADED_AT_ONCE + 1):
            progress("Reading articles", place, len(ordered))
            yield one.article
