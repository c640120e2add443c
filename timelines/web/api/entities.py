"""The names that are followed."""

from dataclasses import asdict, replace
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from ingest.wikipedia.profiles import Choice
from newstext import Kind
from timelines import crawl
from timelines.names import Tracked, catalog, following, tracking, wikipedia
from timelines.names.following import Proposal
from timelines.web.api.shapes import Input, Line, Lines, Page, Shape, ThePage
from timelines.web.context import Search, Tag, TheEntity, TheService

router = APIRouter(prefix="/entities", tags=["Entities"])

Threshold = Annotated[float | None, Field(ge=0, le=1)]


class Followed(Shape):
    """A followed name, with all that says which articles are about it."""

    slug: str
    """Its short form for addresses, which never changes."""
    name: str
    """The name itself."""
    kind: Kind
    """What bears the name. This decides how its mentions are found."""
    aliases: list[str]
    """Other spellings, short forms and former names."""
    tags: list[str]
    """The groups that it belongs to, for briefs and alerts."""
    profile: str
    """A description that articles are compared with, such as the lead of its Wikipedia page."""
    required: list[str]
    """An article must have one of these words, if there are any."""
    excluded: list[str]
    """An article must have none of these words."""
    threshold: Threshold
    """The score that an article needs. Null stands for the filter's own threshold."""
    page: str
    """The address of its Wikipedia page. It is empty if it has none."""
    query: str = ""
    """The query, if one is followed under this title. Otherwise it is empty."""


class NewlyFollowed(Followed):
    """A name that has just been followed."""

    note: str
    """Whom Wikipedia took the name for, or why it found nobody."""
    choices: list[Choice]
    """The pages that may be meant, if there are several. Set one as the name's `page`."""


class Changes(Input):
    """What to change of a followed name. A list replaces the whole of the old one."""

    name: Line = ""
    """The name itself. Its slug stays as it is."""
    kind: Kind | None = None
    """What bears the name. Until you state it, Wikipedia or the articles decide."""
    aliases: Lines = Field([])
    """Other spellings, short forms and former names."""
    tags: Lines = Field([])
    """The groups that it belongs to, for briefs and alerts."""
    profile: str = ""
    """A description that articles are compared with."""
    required: Lines = Field([])
    """An article must have one of these words, if there are any."""
    excluded: Lines = Field([])
    """An article must have none of these words."""
    threshold: Threshold = None
    """The score that an article needs. Null stands for the filter's own threshold."""
    page: Line = ""
    """The title or address of its Wikipedia page."""

    def applied_to(self, tracked: Tracked) -> Tracked:
        given = self.model_dump(exclude_unset=True, exclude={"page", "slug", "lookup"})
        given = {k: tuple(v) if isinstance(v, list) else v for k, v in given.items()}
        own = {key: given.pop(key) for key in ("tags", "threshold") if key in given}
        entity = replace(tracked.entity, **{k: v for k, v in given.items() if v is not None})
        changed = replace(tracked, entity=entity, **own)
        return tracking.validated(following.with_kind(changed, self.kind))


class NewEntity(Changes):
    """A name to follow."""

    name: Line = Field(examples=["Nora Halvane"])
    """The name as articles write it."""
    slug: Line = ""
    """Its short form for addresses. It is needed only to tell two of one name apart."""
    lookup: bool = True
    """Whether to send the name to Wikipedia, if the setting `lookup` allows that."""


class PastSearch(Input):
    """A search of a name's recent past."""

    days: int = Field(90, ge=1, le=90)
    """How many days back to search."""


def _described(tracked: Tracked) -> Followed:
    own = {name: getattr(tracked, name) for name in ("slug", "tags", "threshold", "page")}
    return Followed(**asdict(tracked.entity), **own)


@router.get("")
def list_entities(
    service: TheService, paging: ThePage, q: Search = "", tag: Tag = ""
) -> Page[Followed]:
    """Lists the followed names in alphabetical order. `q` looks in names, aliases and tags."""
    found, total = catalog.page(service, q, tag, paging.limit, paging.offset)
    return paging.page([_described(one) for one in found], total)


@router.post("", status_code=201)
def add_entity(service: TheService, new: NewEntity, response: Response) -> NewlyFollowed:
    """Follows a name. Its timeline is built from the stored articles shortly after."""
    wanted = new.applied_to(following.new_name(new.name, new.aliases, new.slug))
    tracking.check_new(service, wanted)
    proposal = wikipedia.look_up(service, wanted, new.page) if new.lookup else Proposal(wanted)
    tracked = following.add(service, proposal)
    response.headers["Location"] = f"/api/v1/entities/{tracked.slug}"
    choices = list(proposal.looked_up.choices) if proposal.looked_up else []
    return NewlyFollowed(**dict(_described(tracked)), note=proposal.note, choices=choices)


@router.get("/{slug}")
def get_entity(tracked: TheEntity) -> Followed:
    """Gives one followed name."""
    return _described(tracked)


@router.patch("/{slug}")
def change_entity(service: TheService, tracked: TheEntity, changes: Changes) -> Followed:
    """Changes the fields that are given. A new `page`, or an empty one, replaces the aliases, kind
    and profile that came from the old one.
    """
    proposal = Proposal(tracked)
    if "page" in changes.model_fields_set and changes.page != tracked.page:
        proposal = wikipedia.rematched(service, tracked, changes.page)
    wanted = changes.applied_to(proposal.tracked)
    tracking.check_rename(service, tracked, wanted.name)
    return _described(following.save(service, [replace(proposal, tracked=wanted)])[0])


@router.delete("/{slug}", status_code=204)
def remove_entity(service: TheService, tracked: TheEntity) -> None:
    """Stops following a name, and forgets its timeline and corrections. Its articles stay."""
    tracking.untrack(service, tracked)


@router.post("/{slug}/rebuild", status_code=202, response_class=Response)
def rebuild_entity(service: TheService, tracked: TheEntity) -> None:
    """Queues a name's stored articles to be judged again."""
    tracking.rebuild(service, [tracked])


@router.post("/{slug}/past", status_code=202)
def search_past(service: TheService, tracked: TheEntity, search: PastSearch) -> PastSearch:
    """Queues a search for a name's recent articles. This sends the name to GDELT."""
    return PastSearch(days=crawl.search_past(service, tracked, search.days))
