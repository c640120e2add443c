"""A person, organization or topic that someone follows."""

from dataclasses import dataclass
from typing import Literal

from newstext.article import Article

Kind = Literal["person", "organization", "topic"]


@dataclass(frozen=True)
class Entity:
    """A name, and what tells its bearer from namesakes.

    `profile` is a description, such as the lead of a Wikipedia page, and `related` the names in
    it. An article counts only with one of the `required` words and none of the `excluded`.
    """

    name: str
    aliases: tuple[str, ...] = ()
    kind: Kind = "person"
    profile: str = ""
    related: tuple[str, ...] = ()
    required: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()

    @property
    def bearer(self) -> "Entity":
        """Whom sentences must name. A followed query has a title, and so another name here."""
        return self

    def admits(self, article: Article) -> bool:
        """Whether an article that names it counts."""
        return True

    def takes(self, event_type: str) -> bool:
        return True
