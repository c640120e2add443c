"""Addresses outside the API that programs read: health, metrics and feeds."""

from fastapi import APIRouter, Response

from timelines.formats import MEDIA_TYPES
from timelines.formats.feeds import atom_feed
from timelines.runtime import metrics
from timelines.updates import changes
from timelines.web.context import Site, TheEntity, TheService

router = APIRouter()


@router.get("/healthz")
def health(service: TheService) -> dict[str, str]:
    changes.last_id(service)
    return {"status": "ok"}


@router.get("/metrics")
def measurements(service: TheService) -> Response:
    return Response(metrics.exposition(service), media_type=metrics.CONTENT_TYPE)


@router.get("/feed.atom")
def feed_of_all(service: TheService, site: Site) -> Response:
    feed = atom_feed(service, None, site, f"{site}/feed.atom")
    return Response(feed, media_type=MEDIA_TYPES["atom"])


@router.get("/entities/{slug}/feed.atom")
def feed_of_entity(service: TheService, tracked: TheEntity, site: Site) -> Response:
    feed = atom_feed(service, tracked, site, f"{site}/entities/{tracked.slug}/feed.atom")
    return Response(feed, media_type=MEDIA_TYPES["atom"])
