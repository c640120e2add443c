"""The names that are followed."""

from dataclasses import asdict, replace
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from ingest.wikipedia import Choice
from newstext import Entity, Kind, guess_kind
from timelines import crawl
from timelines.names import Tracked, catalog, late_lookups, tracking, wikipedia
from timelines.names.lookup import Found
from timelines.web.api.shapes import Input, Line, Lines, Page, ThePage
from timelines.web.context import Search, Tag, TheEntity, TheService

router = APIRouter(prefix="/entities", tags=["Entities"])

Threshold = Annotated[
    float | None, Field(ge=0, le=1, description="The score that an article needs; null is usual.")
]


class Followed(BaseModel):
    slug: str
    name: str
    kind: Kind
    aliases: list[str]
    tags: list[str]
    profile: str
    required: list[str]
    excluded: list[str]
    threshold: Threshold
    page: str = Field(description="The address of its Wikipedia page, or nothing.")


class NewlyFollowed(Followed):
    note: str = Field(description="Whom Wikipedia took the name for, or why nobody.")
    choices: list[Choice] = Field(description="Pages that may be meant. Set one as `page`.")


class Changes(Input):
    """Only the fields that are given count."""

    name: Line = ""
    kind: Kind | None = None
    aliases: Lines = Field([], description="Other spellings, short forms and former names.")
    tags: Lines = Field([], description="Groups, for briefs and alerts.")
    profile: str = ""
    required: Lines = Field([], description="An article must have one of these words.")
    excluded: Lines = Field([], description="An article must have none of these words.")
    threshold: Threshold = None
    page: Line = Field("", description="The title or address of its Wikipedia page.")

    def applied_to(self, tracked: Tracked) -> Tracked:
        given = self.model_dump(exclude_unset=True, exclude={"page", "slug", "lookup"})
        given = {k: tuple(v) if isinstance(v, list) else v for k, v in given.items()}
        own = {key: given.pop(key) for key in ("tags", "threshold") if key in given}
        entity = replace(tracked.entity, **{k: v for k, v in given.items() if v is not None})
        if self.kind:
            tracked = replace(tracked, kind_read_from=None)
        return tracking.validated(replace(tracked, entity=entity, **own))


class NewEntity(Changes):
    name: Line = Field(examples=["Nora Halvane"])
    slug: Line = Field("", description="Needed only to tell two of one name apart.")
    lookup: bool = Field(True, description="Send the name to Wikipedia, if the settings allow.")


class PastSearch(Input):
    days: int = Field(90, ge=1, le=90)


def _described(tracked: Tracked) -> Followed:
    own = {name: getattr(tracked, name) for name in ("slug", "tags", "threshold", "page")}
    return Followed(**asdict(tracked.entity), **own)


@router.get("")
def list_entities(
    service: TheService, paging: ThePage, q: Search = "", tag: Tag = ""
) -> Page[Followed]:
    """By name. `q` looks in names, aliases and tags."""
    found, total = catalog.page(service, q, tag, paging.limit, paging.offset)
    return paging.page([_described(one) for one in found], total)


@router.post("", status_code=201)
def add_entity(service: TheService, new: NewEntity, response: Response) -> NewlyFollowed:
    """Follow a name. Its timeline is built from the stored articles shortly after."""
    guessed = Entity(new.name, kind=guess_kind(new.name, new.aliases))
    wanted = new.applied_to(Tracked(0, new.slug, guessed))
    tracking.check_new(service, wanted)
    found = Found(wanted.entity, "")
    if new.lookup:
        found = wikipedia.look_up(service, wanted.entity, new.page, kind_stated=bool(new.kind))
    tracked = tracking.follow(
        service,
        found.entity,
        tags=wanted.tags,
        page=found.page,
        threshold=wanted.threshold,
        slug=wanted.slug,
        kind_guessed=not new.kind,
    )
    late_lookups.settle(service, tracked, found)
    response.headers["Location"] = f"/api/v1/entities/{tracked.slug}"
    return NewlyFollowed(**dict(_described(tracked)), note=found.note, choices=list(found.choices))


@router.get("/{slug}")
def get_entity(tracked: TheEntity) -> Followed:
    return _described(tracked)


@router.patch("/{slug}")
def change_entity(service: TheService, tracked: TheEntity, changes: Changes) -> Followed:
    """A new `page`, or an empty one, replaces the aliases, kind and profile of the old one."""
    if "page" in changes.model_fields_set and changes.page != tracked.page:
        tracked, _ = wikipedia.rematched(service, tracked, changes.page)
    wanted = changes.applied_to(tracked)
    tracking.check_rename(service, tracked, wanted.name)
    return _described(tracking.track_all(service, [wanted])[0])


@router.delete("/{slug}", status_code=204)
def remove_entity(service: TheService, tracked: TheEntity) -> None:
    """Forget its timeline and corrections. Its articles stay."""
    tracking.untrack(service, tracked)


@router.post("/{slug}/rebuild", status_code=202, response_class=Response)
def rebuild_entity(service: TheService, tracked: TheEntity) -> None:
    """Queue its articles to be judged again, as after a new model."""
    tracking.rebuild(service, [tracked])


@router.post("/{slug}/past", status_code=202)
def search_past(service: TheService, tracked: TheEntity, search: PastSearch) -> PastSearch:
    """Queue a search of its last days. This sends the name to GDELT."""
    return PastSearch(days=crawl.search_past(service, tracked, search.days))
