"""Following, changing, finding and dropping entities."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from sqlalchemy import Connection, select

from ingest.rows import clean_line
from newstext import Entity, Problem, slugify
from summarize import Entry
from timelines.errors import NotFound
from timelines.service import Service
from timelines.settings import did_you_mean
from timelines.store import backfills, entities, events, schema, standings
from timelines.store.entities import Tracked, fold

MAX_NAME_LENGTH = 200
MAX_LIST_LENGTH = 500
MAX_PROFILE_LENGTH = 200_000
MAX_SLUG_LENGTH = 100


def track(
    service: Service,
    entity: Entity,
    *,
    tags: Iterable[str] = (),
    page: str = "",
    threshold: float | None = None,
    slug: str | None = None,
) -> Tracked:
    """Follow an entity, or redefine the one that has this `slug` or else this name."""
    [tracked] = track_all(service, [Tracked(0, slug or "", entity, tuple(tags), page, threshold)])
    return tracked


def track_all(service: Service, wanted: Sequence[Tracked]) -> list[Tracked]:
    """Follow many in one transaction. Their ids are ignored, and their slugs may be empty."""
    checked = [validated(one) for one in wanted]
    with service.database.write() as connection:
        entities.begin_change(connection)
        return [_save(service, connection, one) for one in checked]


def untrack(service: Service, tracked: Tracked) -> None:
    """Forget an entity with its timeline and corrections. Its articles stay."""
    from timelines.messages import change_message

    with service.database.write() as connection:
        entities.begin_change(connection)
        entities.lock(connection, tracked.id)
        if not (standing := standings.of(connection, tracked.id)):
            return
        removals: list[tuple[events.Type, Entry | None]] = [
            ("removed", entry) for entry in standings.entries_of(connection, tracked.id)
        ]
        entities.remove(connection, tracked)
        changes = [*removals, ("untracked", None)]
        events.append(connection, tracked, standing.version + 1, changes, service.clock())
    service.stream.publish([change_message(tracked.slug)])


def rebuild(service: Service, chosen: Sequence[Tracked]) -> None:
    """Queue the stored articles to be judged, and the days written, again."""
    with service.database.write() as connection:
        entities.begin_change(connection)
        for slug in (one.slug for one in chosen):
            if current := entities.by_slug(connection, slug):
                _revise(connection, current)


def find(service: Service, name: str, *, exactly: bool = False) -> Tracked:
    """The entity with this name or slug or, unless `exactly`, with this alias."""
    name = clean_line(name)
    with service.database.read() as connection:
        if found := existing(connection, name) or entities.by_slug(connection, slugify(name)):
            return found
        everyone = entities.load(connection)
    wanted = fold(name)
    aliased = [one for one in everyone if wanted in map(fold, one.entity.aliases)]
    if len(aliased) == 1 and not exactly:
        return aliased[0]
    partly = aliased or [one for one in everyone if wanted in fold(one.name).split()]
    if partly:
        raise NotFound(
            f"'{name}' is not tracked. Did you mean {_listed(one.name for one in partly)}?"
        )
    suggestion = did_you_mean(name, (one.name for one in everyone))
    raise NotFound(f"'{name}' is not tracked.{suggestion or ' `timelines track` follows a name.'}")


def existing(connection: Connection, name: str) -> Tracked | None:
    """The entity of exactly this slug or name, letter case aside."""
    if by_slug := entities.by_slug(connection, name):
        return by_slug
    bearers = entities.by_name(connection, name)
    if len(bearers) > 1:
        slugs = _listed(one.slug for one in bearers)
        raise Problem(f"Several entities are named '{name}'. Give the slug: {slugs}.")
    return bearers[0] if bearers else None


def validated(wanted: Tracked) -> Tracked:
    """With its text tidied, or a Problem that names the limit it breaks."""
    entity = wanted.entity
    names = _tidy("name", [entity.name])
    if not names or not any(character.isalnum() for character in names[0]):
        raise Problem("A name needs at least one letter or digit.")
    if len(entity.profile) > MAX_PROFILE_LENGTH:
        raise Problem(f"A profile may have at most {MAX_PROFILE_LENGTH:,} characters.")
    if wanted.threshold is not None and not 0 <= wanted.threshold <= 1:
        raise Problem("A threshold must be from 0 (every mention) to 1.")
    if wanted.slug and (wanted.slug != slugify(wanted.slug) or len(wanted.slug) > MAX_SLUG_LENGTH):
        raise Problem(f"A slug is up to {MAX_SLUG_LENGTH} lower-case letters, digits and hyphens.")
    entity = replace(
        entity,
        name=names[0],
        aliases=tuple(alias for alias in _tidy("alias", entity.aliases) if alias != names[0]),
        profile="\n".join(map(clean_line, entity.profile.splitlines())).strip(),
        related=_tidy("related name", entity.related[:MAX_LIST_LENGTH]),
        required=_tidy("required word", entity.required),
        excluded=_tidy("excluded word", entity.excluded),
    )
    return replace(wanted, entity=entity, tags=tuple(sorted(_tidy("tag", map(fold, wanted.tags)))))


def _save(service: Service, connection: Connection, wanted: Tracked) -> Tracked:
    old = (
        entities.by_slug(connection, wanted.slug)
        if wanted.slug
        else existing(connection, wanted.name)
    )
    if old is None:
        slug, now = wanted.slug or _free_slug(connection, wanted.name), service.clock()
        new = entities.create(connection, slug, wanted.name, now)
        standings.create(connection, new, events.last_version(connection, slug), now)
        return _revise(connection, replace(wanted, id=new, slug=slug, revision=0))
    wanted = replace(wanted, id=old.id, slug=old.slug, revision=old.revision)
    if (wanted.entity, wanted.threshold) != (old.entity, old.threshold):
        return _revise(connection, wanted)
    entities.save(connection, wanted)
    return wanted


def _revise(connection: Connection, tracked: Tracked) -> Tracked:
    revised = replace(tracked, revision=tracked.revision + 1)
    entities.save(connection, revised)
    backfills.queue(connection, revised)
    return revised


def _free_slug(connection: Connection, name: str) -> str:
    base = slugify(name)[: MAX_SLUG_LENGTH - 5].rstrip("-")
    slugs = (f"{base}-{number}" if number > 1 else base for number in count(1))
    taken = select(schema.entities.c.id)
    return next(s for s in slugs if not connection.scalar(taken.where(schema.entities.c.slug == s)))


def _tidy(what: str, texts: Iterable[str]) -> tuple[str, ...]:
    tidied = tuple(dict.fromkeys(text for text in map(clean_line, texts) if text))
    if len(tidied) > MAX_LIST_LENGTH:
        raise Problem(f"An entity may have at most {MAX_LIST_LENGTH} of each kind of {what}.")
    if any(len(text) > MAX_NAME_LENGTH for text in tidied):
        raise Problem(f"Each {what} may have at most {MAX_NAME_LENGTH} characters.")
    return tidied


def _listed(options: Iterable[str]) -> str:
    return " or ".join(f"'{option}'" for option in list(options)[:5])
