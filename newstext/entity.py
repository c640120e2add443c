"""A person, organization or topic that someone follows."""

from dataclasses import dataclass
from typing import Literal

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
