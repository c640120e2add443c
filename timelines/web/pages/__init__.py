"""The dashboard. Reading and changing both work without JavaScript."""

from fastapi import APIRouter

from timelines.web.pages import (
    alerts,
    articles,
    asking,
    compare,
    corrections,
    editor,
    entity,
    home,
    importing,
    names,
    operating,
    plain,
    reference,
    research,
    screening,
    searching,
    session,
)

router = APIRouter()
router.include_router(importing.router)
router.include_router(corrections.router)
router.include_router(alerts.router)
router.include_router(editor.router)
router.include_router(research.router)
router.include_router(screening.router)
router.include_router(searching.router)
router.include_router(asking.router)
for area in (home, entity, articles, names, compare, operating, session, plain, reference):
    router.include_router(area.router)
