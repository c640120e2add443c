"""The imports. A file's name may be private, so they are the owner's."""

from fastapi import APIRouter, Depends

from timelines.operations import importing
from timelines.operations.importing import Import
from timelines.web.access import owner_only
from timelines.web.api.shapes import Page, Shape, ThePage, described
from timelines.web.context import Id, TheService

router = APIRouter(tags=["Articles"], dependencies=[Depends(owner_only)])

described(Import)


class Undone(Shape):
    """What undoing an import did."""

    removed: int
    """How many articles only this import had brought."""
    restored: int
    """How many have their earlier version again."""


@router.get("/imports")
def list_imports(service: TheService, paging: ThePage) -> Page[Import]:
    """Lists the imports and uploads, the latest first. Posted articles belong to none."""
    return paging.cut(importing.listed(service))


@router.post("/imports/{number}/undo")
def undo_import(service: TheService, number: Id) -> Undone:
    """Leaves the articles as if this import had never been made. To repeat it does no harm."""
    return Undone(**importing.undo(service, number)._asdict())
