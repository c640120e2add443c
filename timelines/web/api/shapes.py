"""Shapes that several routes share."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Generic, TypeVar

from fastapi import Depends, Query, Request
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from ingest.rows import clean_line
from summarize import Entry
from timelines.desk import Learned
from timelines.web.context import Offset

MAX_PAGE = 1000

T = TypeVar("T")

Line = Annotated[str, Field(max_length=2000), AfterValidator(clean_line)]
Lines = Annotated[list[Line], Field(max_length=500)]


class Input(BaseModel):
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


class Cause(BaseModel):
    status: int
    code: str
    message: str


class Failure(BaseModel):
    error: Cause


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int
    next: str | None = Field(description="The address of the next page, from `/api` on.")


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
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE, description="Items on a page.")] = 100,
    offset: Offset = 0,
) -> Paging:
    return Paging(request, limit, offset)


ThePage = Annotated[Paging, Depends(_paging)]


class Named(BaseModel):
    slug: str
    name: str


class News(BaseModel):
    entity: Named
    learned: str = Field(description="When it was announced, or else first reported.")
    entry: Entry


def news_of(one: Learned) -> News:
    return News(
        entity=Named(slug=one.slug, name=one.name), learned=one.at.isoformat(), entry=one.entry
    )
