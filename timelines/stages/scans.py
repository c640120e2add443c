"""Decides for which of the waiting names the stored articles are read next, and which articles."""

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from sqlalchemy import Connection, select

from timelines.names.matching import Matcher
from timelines.service import Service
from timelines.store.archive import articles
from timelines.store.archive.articles import Stored
from timelines.store.engine import schema
from timelines.store.names import candidates, entities
from timelines.store.names.backfills import Scan

# More names than this are mentioned by so much of the archive that it is read whole.
MOST_LOOKED_UP = 250
# A name with so many times fewer articles than another does not wait for it.
RARER = 20
PLANS_KEPT = 16

Revisions = frozenset[tuple[int, int]]


@dataclass(frozen=True)
class Plan:
    """Names that are read for together, and the ids of the articles to read. None means all."""

    matcher: Matcher
    ids: Sequence[int] | None
    rare: set[int]

    def batch(
        self, connection: Connection, reached: int, goal: int, size: int
    ) -> tuple[list[Stored], int]:
        """The next articles, and the id up to which nothing else needs reading."""
        column = schema.articles.c.id
        if self.ids is None:
            batch = articles.load(connection, column.between(reached + 1, goal), size)
            return batch, batch[-1].id if len(batch) == size else goal
        first, last = bisect_right(self.ids, reached), bisect_right(self.ids, goal)
        ids = list(self.ids[first : min(last, first + size)])
        return articles.load(connection, column.in_(ids)), ids[-1] if first + size < last else goal


class Planner:
    """The name that has had the least time goes next, with all that have come as far as it has.

    A new name starts level with that one, so it neither waits long nor keeps the others waiting.
    """

    def __init__(self, service: Service) -> None:
        self.service = service
        self.seconds: dict[int, float] = {}
        # A look-up stays true, since the filter judges whatever comes or changes after it.
        self._plan = lru_cache(PLANS_KEPT)(self._look_up)

    def choose(self, waiting: Sequence[Scan]) -> tuple[list[Scan], Plan]:
        begun = (scan.entity for scan in waiting if scan.reached and scan.entity in self.seconds)
        least = min(map(self.seconds.__getitem__, begun), default=0.0)
        self.seconds = {scan.entity: self.seconds.get(scan.entity, least) for scan in waiting}
        first = min(waiting, key=lambda scan: (self.seconds[scan.entity], scan.entity))
        group = [scan for scan in waiting if scan.reached == first.reached]
        rare = self._plan(_revisions(group)).rare if first.reached == 0 else set()
        group = [scan for scan in group if (scan.entity in rare) == (first.entity in rare)]
        return group, self._plan(_revisions(group))

    def charge(self, group: Sequence[Scan], seconds: float) -> None:
        for scan in group:
            self.seconds[scan.entity] += seconds

    def forget(self) -> None:
        self._plan.cache_clear()

    def _look_up(self, revisions: Revisions) -> Plan:
        wanted = {entity for entity, _ in revisions}
        queued = schema.entities.c.id.in_(select(schema.backfills.c.entity))
        with self.service.database.read() as connection:
            tracked = [one for one in entities.load(connection, queued) if one.id in wanted]
            matcher = Matcher(self.service, tracked)
            if len(tracked) > MOST_LOOKED_UP:
                return Plan(matcher, None, set())
            ids, sizes = set(candidates.unindexed(connection)), {}
            for one in tracked:
                if (found := candidates.proposed(connection, one)) is not None:
                    ids |= found
                    sizes[one.id] = len(found)
            is_whole = len(sizes) < len(tracked)
            most = articles.last_id(connection) if is_whole else max(sizes.values(), default=0)
        rare = {entity for entity, size in sizes.items() if size * RARER < most}
        return Plan(matcher, None if is_whole else array("q", sorted(ids)), rare)


def _revisions(group: Sequence[Scan]) -> Revisions:
    return frozenset((scan.entity, scan.revision) for scan in group)
