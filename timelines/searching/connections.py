"""The people and organizations who share a name's events."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, replace
from datetime import date
from functools import partial
from typing import Any, TypeVar

from ingest.dates.typed_days import Day, parse_period
from newstext import Document, Entity, Kind
from newstext.mentions.sentences import stranger
from newstext.query_entity import QueryEntity
from summarize import Entry, Source
from timelines.names import catalog, tracking
from timelines.reading import research
from timelines.reading.naming import Documents, Naming
from timelines.reading.narrowing import View
from timelines.searching.recognizing import in_full, kind_in, names_in
from timelines.service import Service
from timelines.store.names import entities
from timelines.store.names.entities import Tracked
from timelines.store.searching import connections as stored
from timelines.store.writing import standings

MOST_CONNECTIONS = 60
MOST_CANDIDATES = 3 * MOST_CONNECTIONS
ARTICLES_FOR_KIND = 8
MOST_READINGS = 30_000
# Change it when the same sentences would now be read otherwise.
METHOD = 1

T = TypeVar("T")


@dataclass(frozen=True)
class Connection:
    """A person or organization that shares events with a followed name."""

    name: str
    """Its fullest name."""
    kind: Kind
    """What it is taken for."""
    slug: str
    """Its slug if it is followed too, and otherwise empty."""
    events: int
    """How many events the two share."""
    first: date
    """The day of the first shared event."""
    last: date
    """The day of the last one."""


def connections(
    service: Service, tracked: Tracked | str, since: Day = None, until: Day = None
) -> list[Connection]:
    """Those who share the most events come first."""
    view = View(None, *parse_period(since, until))
    return look(service, tracking.meant(service, tracked), view)[0]


def among(service: Service, entity: Entity, entries: Sequence[Entry]) -> list[Connection]:
    """Of any name, followed or not, in these events."""
    return _Search(service, {}).connections(entity, entries)


def look(
    service: Service, tracked: Tracked, view: View, seconds: float | None = None
) -> tuple[list[Connection], int]:
    """Also returns how many days there was no time to read."""
    view = replace(view, every=True, length=None)
    with service.database.read() as connection:
        state = standings.of(connection, tracked.id), entities.catalog_version(connection)
        inputs = _digest(service.fingerprints, state, view)
        if (rows := stored.found_from(connection, tracked.id, inputs)) is not None:
            return [Connection(*row[:4], *map(date.fromisoformat, row[4:])) for row in rows], 0
        search = _Search(service, stored.readings_of(connection, tracked.id))
    dossier = research.look(service, tracked, view, seconds)
    found = search.connections(tracked.entity, dossier.entries)
    rows = [[*astuple(one)[:4], str(one.first), str(one.last)] for one in found]
    readings = dict(list(search.readings.items())[-MOST_READINGS:])
    with service.database.write() as connection:
        stored.save(connection, tracked.id, "" if dossier.unread else inputs, rows, readings)
    return found, dossier.unread


class _Search:
    """Whatever needs a model or an article is noted in `readings`, the latest used last."""

    def __init__(self, service: Service, readings: dict[str, Any]) -> None:
        self.readings = readings
        self._service = service
        self._method = repr(service.fingerprints)
        self._documents = Documents(service)

    def connections(self, own: Entity, entries: Sequence[Entry]) -> list[Connection]:
        followed = {
            one.entity: one.slug
            for one in catalog.followed(self._service)
            if one.entity != own and one.entity.kind != "topic"
            if not isinstance(one.entity, QueryEntity)
        }
        found = [
            _connection(entity.name, entity.kind, slug, shared)
            for entity, slug in followed.items()
            if (shared := self._shared(entity, entries))
        ]
        taken = [own.bearer, *(one for one in followed if one.name in {c.name for c in found})]
        for name, kind, shared in self._strangers(entries, taken):
            if not (self._is_among(name, taken) or _is_mostly_part(name, shared, found)):
                taken.append(Entity(name, kind=kind))
                found.append(_connection(name, kind, "", shared))
        return sorted(found, key=lambda one: (-one.events, one.name))[:MOST_CONNECTIONS]

    def _strangers(
        self, entries: Sequence[Entry], known: Sequence[Entity]
    ) -> list[tuple[str, Kind, list[Entry]]]:
        """A part of a name comes after the name."""
        named = Counter(found for entry in entries for found in self._names_in(entry))
        proposed: dict[str, Kind] = {}
        for (name, kind), _ in sorted(named.items(), key=lambda pair: (-pair[1], pair[0])):
            proposed.setdefault(name, kind)
        likely = [name for name, kind in proposed.items() if kind != "topic"][:MOST_CANDIDATES]
        found = [
            (name, self._kind(name, proposed[name], shared), shared)
            for name in likely
            if not self._is_among(name, known)
            if (shared := self._shared(stranger(name), entries))
        ]
        return sorted((one for one in found if one[1] != "topic"), key=_fuller_first)

    def _names_in(self, entry: Entry) -> list[tuple[str, Kind]]:
        def read() -> list[tuple[str, Kind]]:
            names = names_in(self._service, entry.text)
            surnames = {name for name, _ in names if " " not in name}
            if surnames and (document := self._documents.of(entry.sources[0])):
                people = {in_full(one, document) for one in surnames} - surnames
                names += [(name, "person") for name in sorted(people)]
            return names

        return [(name, kind) for name, kind in self._read((entry.text, entry.id), read)]

    def _is_among(self, name: str, known: Sequence[Entity]) -> bool:
        return any(map(self._documents.alone(name).is_about, known))

    def _shared(self, entity: Entity, entries: Sequence[Entry]) -> list[Entry]:
        naming, whose = Naming(entity, self._documents), _digest(entity)

        def names(source: Source) -> bool:
            subject = whose, source.url, source.published, source.sentence
            return self._read(subject, partial(naming.is_in_source, source))

        return [entry for entry in entries if any(map(names, naming.likely_sources(entry)))]

    def _kind(self, name: str, proposed: Kind, shared: Sequence[Entry]) -> Kind:
        naming = Naming(stranger(name), self._documents)
        likely = (source for entry in shared for source in naming.likely_sources(entry))
        sources = list({(one.url, one.published): one for one in likely}.values())
        sample = sources[:ARTICLES_FOR_KIND]

        def judge() -> Kind:
            read: list[Document] = list(filter(None, map(self._documents.of, sample)))
            return kind_in(name, proposed, read)

        return self._read((name, proposed, [(one.url, one.published) for one in sample]), judge)

    def _read(self, subject: object, read: Callable[[], T]) -> T:
        key = _digest(self._method, subject)
        reading: T = self.readings.pop(key) if key in self.readings else read()
        self.readings[key] = reading
        return reading


def _fuller_first(stranger: tuple[str, Kind, object]) -> tuple[bool, bool]:
    name, kind, _ = stranger
    return kind != "person", " " not in name


def _is_mostly_part(name: str, shared: Sequence[Entry], found: Sequence[Connection]) -> bool:
    """As "House" is, where most of its events name the White House."""
    return 2 * sum(one.events for one in found if name in one.name.split()) > len(shared)


def _connection(name: str, kind: Kind, slug: str, shared: Sequence[Entry]) -> Connection:
    days = [entry.date for entry in shared]
    return Connection(name, kind, slug, len(shared), min(days), max(days))


def _digest(*inputs: object) -> str:
    return hashlib.sha256(ascii((METHOD, inputs)).encode()).hexdigest()[:16]
