"""Who is to be screened: followed names, and any others."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from sqlalchemy import Connection

from ingest.files.name_lists import ListedName
from newstext import Entity, Kind, Problem, guess_kind, kind_from_usage, slugify
from newstext.mentions.legal_forms import without_legal_form
from timelines.names import catalog, tracking
from timelines.service import Service
from timelines.store.archive import articles
from timelines.store.engine import schema
from timelines.store.names import candidates
from timelines.store.names.entities import Tracked

MOST_SUBJECTS = 1000
# A kind that nobody stated is read from so many articles.
KIND_SAMPLE = 8

Given = str | Entity | ListedName | Tracked


@dataclass(frozen=True)
class Subject:
    """`name` is as it was given. `tracked` is the followed name that it stands for, if any."""

    name: str
    entity: Entity
    tracked: Tracked | None = None

    @classmethod
    def of(cls, tracked: Tracked) -> Self:
        return cls(tracked.name, tracked.entity.bearer, tracked)

    @property
    def key(self) -> str:
        """What its dismissals are kept under. It stays the same when the name is followed."""
        return self.tracked.slug if self.tracked else slugify(self.entity.name)

    @property
    def description(self) -> str:
        """What tells it from another subject of its name."""
        return "" if self.tracked else self.entity.profile


def described(
    name: str, kind: Kind | None = None, description: str = "", aliases: Sequence[str] = ()
) -> ListedName:
    entity = Entity(name, tuple(aliases), kind or guess_kind(name, aliases), description)
    return ListedName(entity, 0, kind_stated=bool(kind))


def tagged(service: Service, tag: str) -> list[Tracked]:
    return catalog.followed(service, catalog.known_tag(service, tag)) if tag.strip() else []


def check_count(names: int) -> None:
    if not 0 < names <= MOST_SUBJECTS:
        raise Problem(f"Give from 1 to {MOST_SUBJECTS:,} names to screen at a time.")


def subjects_from(service: Service, given: Iterable[Given]) -> list[Subject]:
    """A followed name brings its aliases, unless what is given describes it otherwise."""
    listed = list(islice(dict.fromkeys(given), MOST_SUBJECTS + 1))
    check_count(len(listed))
    with service.database.read() as connection:
        return list(dict.fromkeys(_subject(connection, one) for one in listed))


def _subject(connection: Connection, given: Given) -> Subject:
    if isinstance(given, Tracked):
        return Subject.of(given)
    if isinstance(given, str):
        given = described(given)
    elif isinstance(given, Entity):
        given = ListedName(given, 0, kind_stated=True)
    entity = tracking.tidied(given.entity)
    tracked = _followed(connection, entity.name)
    if tracked and not (given.kind_stated and entity.kind != tracked.entity.kind):
        known = tracked.entity.bearer
        aliases = tuple(dict.fromkeys((*known.aliases, *entity.aliases)))
        merged = replace(known, aliases=aliases, profile=entity.profile or known.profile)
        if not (entity.profile and known.profile) or entity.profile == known.profile:
            return Subject(
                tracked.name if entity.name == tracked.slug else entity.name, merged, tracked
            )
    return Subject(entity.name, entity if given.kind_stated else _with_kind(connection, entity))


def _followed(connection: Connection, name: str) -> Tracked | None:
    try:
        return tracking.existing(connection, name)
    except Problem:  # several bear it, so it stands for them all
        return None


def _with_kind(connection: Connection, entity: Entity) -> Entity:
    phrase = Entity(without_legal_form(entity.name), kind="topic")
    ids = sorted(candidates.proposed(connection, Tracked(0, "", phrase)) or ())[:KIND_SAMPLE]
    sample = [one.article for one in articles.load(connection, schema.articles.c.id.in_(ids))]
    kind = kind_from_usage(entity.name, entity.aliases, sample) if sample else entity.kind
    return replace(entity, kind=kind)
