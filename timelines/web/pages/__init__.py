"""The dashboard. Reading and changing both work without JavaScript."""

from fastapi import APIRouter

from timelines.web.pages import (
    articles,
    compare,
    entity,
    home,
    names,
    operating,
    plain,
    reference,
    session,
)

router = APIRouter()
for area in (home, entity, articles, names, compare, operating, session, plain, reference):
    router.include_router(area.router)
