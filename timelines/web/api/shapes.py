"""Shapes that several routes share."""

from collections.abc import Sequence
from dataclasses import dataclass, is_dataclass
from itertools import islice
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, Query, Request
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    TypeAdapter,
    model_validator,
    with_config,
)

from newstext.cleaning import clean_line
from summarize import Entry
from timelines.updates import Learned
from timelines.web.context import Offset

MAX_PAGE = 1000

T = TypeVar("T")

Line = Annotated[str, Field(max_length=2000), AfterValidator(clean_line)]
Lines = Annotated[list[Line], Field(max_length=500)]


class Shape(BaseModel):
    """The string under each field is its meaning in OpenAPI, and so in docs/api.md."""

    model_config = ConfigDict(use_attribute_docstrings=True)


def described(*replies: type) -> None:
    """Does as much for a dataclass of the library that a route returns, alone or in a Page."""
    for reply in replies:
        with_config(use_attribute_docstrings=True, json_schema_extra=_inherit_meanings)(reply)


def _inherit_meanings(schema: dict[str, Any], reply: type) -> None:
    """Pydantic reads only the strings that stand in a dataclass's own body."""
    for base in filter(is_dataclass, reply.__bases__):
        for name, field in TypeAdapter(base).json_schema()["properties"].items():
            schema["properties"][name]["description"] = field["description"]


class Input(Shape):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _few_unknown_keys(cls, given: object) -> object:
        """Each unknown key costs an error of a kilobyte, and only the first is reported."""
        known = cls.model_fields
        if not isinstance(given, dict) or len(given) <= len(known):
            return given
        first = dict(islice(given.items(), len(known) + 1))
        return first | {key: given[key] for key in known if key in given}


class Cause(Shape):
    """Why a request failed."""

    status: int
    """The HTTP status."""
    code: str
    """A fixed word for the kind of failure, such as `not_found`."""
    message: str
    """The cause in plain words, for a person to read."""


class Failure(Shape):
    """The reply to any request that fails."""

    error: Cause
    """Why it failed."""


# No Shape, since pydantic cannot find the source of a class such as Page[News].
class Page(BaseModel, Generic[T]):
    """One page of a list."""

    items: list[T] = Field(description="The items on this page.")
    total: int = Field(description="How many items the whole list has.")
    next: str | None = Field(description="The next page's address, from `/api` on, if any.")


@dataclass(frozen=True)
class Paging:
    request: Request
    limit: int
    offset: int

    def page(self, items: Sequence[T], total: int) -> Page[T]:
        end = self.offset + self.limit
        url = self.request.url.remove_query_params("token").include_query_params(offset=end)
        following = f"{url.path}?{url.query}" if end < total else None
        return Page(items=list(items), total=total, next=following)

    def cut(self, everything: Sequence[T]) -> Page[T]:
        return self.page(everything[self.offset : self.offset + self.limit], len(everything))


async def _paging(
    request: Request,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE, description="The most items on a page.")] = 100,
    offset: Offset = 0,
) -> Paging:
    return Paging(request, limit, offset)


ThePage = Annotated[Paging, Depends(_paging)]


class Named(Shape):
    """A followed name."""

    slug: str
    """Its short form for addresses, which never changes."""
    name: str
    """The name itself."""


class News(Shape):
    """An entry, with whose it is and when it was learned."""

    entity: Named
    """The name whose timeline has it."""
    learned: str
    """When the event was first learned of, in ISO 8601."""
    entry: Entry
    """The entry in its present wording."""


def news_of(one: Learned) -> News:
    return News(
        entity=Named(slug=one.slug, name=one.name), learned=one.at.isoformat(), entry=one.entry
    )
