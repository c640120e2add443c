"""A query that is followed as a name is."""

from dataclasses import dataclass, replace
from functools import lru_cache

from newstext.article import Article
from newstext.entity import Entity
from newstext.publishers import is_from
from newstext.query import Query

_parse = lru_cache(1000)(Query.parse)


@dataclass(frozen=True)
class QueryEntity(Entity):
    """Its `name` is only a title. `subject` has the spellings of what its sentences must name.

    `match`, `together`, `type` and `outlet` narrow its events, as they do a timeline's.
    """

    query: str = ""
    subject: tuple[str, ...] = ()
    match: str = ""
    together: str = ""
    type: str = ""
    outlet: str = ""

    @property
    def parsed(self) -> Query:
        return _parse(self.query)

    @property
    def asks(self) -> tuple[object, ...]:
        """The same for two that differ only in title, letter case or the order of words."""
        query = self.parsed
        groups = {frozenset(term.words for term in group) for group in query.wanted}
        unwanted = {term.words for term in query.unwanted}
        return groups, unwanted, self.match.lower(), self.together.lower(), self.type, self.outlet

    @property
    def bearer(self) -> Entity:
        name, *others = self.subject
        fields = {field: getattr(self, field) for field in Entity.__dataclass_fields__}
        return replace(Entity(**fields), name=name, aliases=(*others, *self.aliases))

    def admits(self, article: Article) -> bool:
        is_wanted = not self.outlet or is_from(self.outlet, article.outlet, article.publisher)
        return is_wanted and self.parsed.matches(f"{article.title}.\n{article.text}")

    def takes(self, event_type: str) -> bool:
        return self.type in ("", event_type)
