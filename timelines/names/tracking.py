"""Following, changing, finding and dropping entities."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import count

from sqlalchemy import Connection

from newstext import Entity, Problem, guess_kind, slugify
from newstext.cleaning import clean_line
from newstext.mentions.variants import is_same_name
from timelines.errors import AlreadyFollowed, NotFound
from timelines.names.kinds import with_kinds
from timelines.service import Service
from timelines.settings import did_you_mean
from timelines.store.archive import articles, tallies
from timelines.store.names import backfills, entities, matches
from timelines.store.names.entities import Tracked, as_slug, fold, plain
from timelines.store.updates import change_log
from timelines.store.writing import standings
from timelines.stream.messages import change_message

MAX_NAME_LENGTH = 200
MAX_LIST_LENGTH = 500
MAX_PROFILE_LENGTH = 200_000
MAX_SLUG_LENGTH = 100

_SLUG = re.compile("[a-z0-9]+(?:-[a-z0-9]+)*")


class Register:
    """The entities that some names or slugs could mean, read in a few queries."""

    def __init__(self, connection: Connection, names: Iterable[str]) -> None:
        self.by_slug: dict[str, Tracked] = {}
        self._bearers: dict[str, set[str]] = defaultdict(set)
        for one in entities.called(connection, names):
            self.put(one)

    def put(self, tracked: Tracked) -> None:
        if old := self.by_slug.get(tracked.slug):
            self._bearers[plain(old.name)].remove(old.slug)
        self.by_slug[tracked.slug] = tracked
        self._bearers[plain(tracked.name)].add(tracked.slug)

    def get(self, name: str, slug: str = "") -> Tracked | None:
        """The entity of this `slug` or, without one, whose slug or name is `name`."""
        if slug or name in self.by_slug:
            return self.by_slug.get(slug or name)
        bearers = sorted(self._bearers[plain(name)])
        if len(bearers) > 1:
            slugs = _listed(bearers)
            raise Problem(f"Several entities are named '{name}'. Give the slug: {slugs}.")
        return self.by_slug[bearers[0]] if bearers else None

    def once_called(self, name: str) -> Tracked | None:
        """The entity whose slug this name spells, as it does after a rename."""
        return self.by_slug.get(as_slug(name))


def follow(
    service: Service,
    entity: Entity | str,
    *,
    tags: Iterable[str] = (),
    page: str = "",
    threshold: float | None = None,
    slug: str = "",
    namesake: bool = False,
) -> Tracked:
    """Follow a new name. One that is followed already is never overwritten.

    A further bearer of a name needs a `slug` of its own, or `namesake` to be given one.
    The articles decide the kind of a plain name.
    """
    read_from = None
    if isinstance(entity, str):
        entity, read_from = Entity(entity, kind=guess_kind(entity)), 0
    wanted = Tracked(0, slug, entity, tuple(tags), page, threshold, kind_read_from=read_from)
    return add(service, wanted, namesake=namesake)


def add(service: Service, wanted: Tracked, *, namesake: bool = False) -> Tracked:
    [wanted] = with_kinds(service, [validated(wanted)])
    slug = wanted.slug
    with service.database.write() as connection:
        entities.begin_change(connection)
        if slug or not namesake:
            _check_new(connection, wanted)
        slug = slug or _free_slug(wanted.name, entities.slugs(connection))
        return _save(connection, [replace(wanted, slug=slug)], {}, service.clock())[slug]


def check_new(service: Service, wanted: Tracked) -> None:
    """Fail as `add` would, before a slow look-up is made in vain."""
    with service.database.read() as connection:
        _check_new(connection, wanted)


def check_rename(service: Service, tracked: Tracked, name: str) -> None:
    if plain(name) != plain(tracked.name):
        with service.database.read() as connection:
            others = [one for one in entities.bearing(connection, name) if one.id != tracked.id]
        if others:
            raise AlreadyFollowed(f"'{clean_line(name)}' is followed already, as {others[0].name}.")


def register(service: Service, names: Iterable[str]) -> Register:
    with service.database.read() as connection:
        return Register(connection, names)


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
    checked = with_kinds(service, [validated(one) for one in wanted])
    with service.database.write() as connection:
        entities.begin_change(connection)
        register = Register(connection, [one.slug or one.name for one in checked])
        stored, taken, slugs = dict(register.by_slug), entities.slugs(connection), []
        for one in checked:
            old = register.get(one.name, one.slug)
            slugs.append(old.slug if old else one.slug or _free_slug(one.name, taken))
            taken.add(slugs[-1])
            register.put(replace(one, slug=slugs[-1]))
        saved = _save(connection, [register.by_slug[s] for s in slugs], stored, service.clock())
    return [saved[slug] for slug in slugs]


def untrack(service: Service, tracked: Tracked | str) -> None:
    """Forget an entity with its timeline and corrections. Its articles stay."""
    tracked = find(service, tracked, exactly=True) if isinstance(tracked, str) else tracked
    with service.database.write() as connection:
        entities.begin_change(connection)
        tallies.lock(connection, named := matches.articles_of(connection, tracked.id))
        entities.lock(connection, tracked.id)
        if not (standing := standings.of(connection, tracked.id)):
            return
        entries = standings.entries_of(connection, tracked.id)
        removals = [change_log.Notice("removed", entry) for entry in entries]
        matches.remove(connection, tracked.id)
        articles.note_unnamed(connection, named, service.clock())
        entities.remove(connection, tracked)
        changes = [*removals, change_log.Notice("untracked", None)]
        change_log.append(connection, tracked, standing.version + 1, changes, service.clock())
    service.stream.publish([change_message(tracked.slug)])


def rebuild(service: Service, chosen: Sequence[Tracked]) -> None:
    """Queue the stored articles to be judged, and the days written, again."""
    with service.database.write() as connection:
        entities.begin_change(connection)
        ids = {one.id for one in chosen}
        current = entities.called(connection, [one.slug for one in chosen])
        revised = [replace(one, revision=one.revision + 1) for one in current if one.id in ids]
        entities.save(connection, revised)
        backfills.queue(connection, revised)


def find(service: Service, name: str, *, exactly: bool = False) -> Tracked:
    """The entity with this name or slug or, unless `exactly`, with this alias or much this name."""
    name = clean_line(name)
    with service.database.read() as connection:
        if found := existing(connection, name):
            return found
        if not exactly and (found := entities.by_slug(connection, slugify(name))):
            return found
        everyone = entities.load(connection)
    wanted = fold(name)
    aliased = [one for one in everyone if wanted in map(fold, one.entity.aliases)]
    aliased = aliased or [one for one in everyone if is_same_name(name, one.name, one.entity.kind)]
    if len(aliased) == 1 and not exactly:
        return aliased[0]
    partly = aliased or [one for one in everyone if wanted in fold(one.name).split()]
    if partly:
        raise NotFound(
            f"'{name}' is not tracked. Did you mean {_listed(one.name for one in partly)}?"
        )
    suggestion = did_you_mean(name, (one.name for one in everyone))
    raise NotFound(f"'{name}' is not tracked.{suggestion or ' `timelines track` follows a name.'}")


def meant(service: Service, name: Tracked | str) -> Tracked:
    """For the library's functions, which take a followed name or its text."""
    return find(service, name) if isinstance(name, str) else name


def existing(connection: Connection, name: str) -> Tracked | None:
    """The entity of exactly this slug or name, letter case aside."""
    return Register(connection, [name]).get(name)


def validated(wanted: Tracked) -> Tracked:
    """With its text tidied, or a Problem that names the limit it breaks."""
    entity = tidied(wanted.entity)
    if wanted.threshold is not None and not 0 <= wanted.threshold <= 1:
        raise Problem("A threshold must be from 0 (every mention) to 1.")
    if wanted.slug and not (_SLUG.fullmatch(wanted.slug) and len(wanted.slug) <= MAX_SLUG_LENGTH):
        raise Problem(f"A slug is up to {MAX_SLUG_LENGTH} lower-case letters, digits and hyphens.")
    return replace(wanted, entity=entity, tags=tuple(sorted(_tidy("tag", map(fold, wanted.tags)))))


def tidied(entity: Entity) -> Entity:
    names = _tidy("name", [entity.name])
    if not names or not any(character.isalnum() for character in names[0]):
        raise Problem("A name needs at least one letter or digit.")
    if len(entity.profile) > MAX_PROFILE_LENGTH:
        raise Problem(f"A profile may have at most {MAX_PROFILE_LENGTH:,} characters.")
    return replace(
        entity,
        name=names[0],
        aliases=tuple(alias for alias in _tidy("alias", entity.aliases) if alias != names[0]),
        profile="\n".join(map(clean_line, entity.profile.splitlines())).strip(),
        related=_tidy("related name", entity.related[:MAX_LIST_LENGTH]),
        required=_tidy("required word", entity.required),
        excluded=_tidy("excluded word", entity.excluded),
    )


def _check_new(connection: Connection, wanted: Tracked) -> None:
    if wanted.slug:
        taken = entities.by_slug(connection, wanted.slug)
    else:
        taken = next(iter(entities.bearing(connection, wanted.name)), None)
    if taken:
        raise AlreadyFollowed(
            f"{taken.name} ('{taken.slug}') is followed already. A namesake needs a slug."
        )


def _save(
    connection: Connection, wanted: list[Tracked], stored: dict[str, Tracked], now: datetime
) -> dict[str, Tracked]:
    """Write them by slug, and queue a scan for each that is new or is judged otherwise."""
    new = [slug for slug in dict.fromkeys(one.slug for one in wanted) if slug not in stored]
    ids, versions = entities.create(connection, new, now), change_log.last_versions(connection, new)
    standings.create(connection, {ids[slug]: versions.get(slug, 0) for slug in new}, now)
    saved, revised = {}, {}
    for one in wanted:
        old = stored.get(one.slug)
        changed = not old or (one.entity, one.threshold) != (old.entity, old.threshold)
        id, revision = (old.id, old.revision) if old else (ids[one.slug], 0)
        saved[one.slug] = replace(one, id=id, revision=revision + changed)
        if changed:
            revised[one.slug] = saved[one.slug]
    entities.save(connection, saved.values())
    backfills.queue(connection, revised.values())
    return saved


def _free_slug(name: str, taken: Container[str]) -> str:
    base = slugify(name)[: MAX_SLUG_LENGTH - 5].rstrip("-")
    slugs = (f"{base}-{number}" if number > 1 else base for number in count(1))
    return next(slug for slug in slugs if slug not in taken)


def _tidy(what: str, texts: Iterable[str]) -> tuple[str, ...]:
    tidied = tuple(dict.fromkeys(text for text in map(clean_line, texts) if text))
    if len(tidied) > MAX_LIST_LENGTH:
        raise Problem(f"An entity may have at most {MAX_LIST_LENGTH} of each kind of {what}.")
    if any(len(text) > MAX_NAME_LENGTH for text in tidied):
        raise Problem(f"Each {what} may have at most {MAX_NAME_LENGTH} characters.")
    return tidied


def _listed(options: Iterable[str]) -> str:
    return " or ".join(f"'{option}'" for option in list(options)[:5])
