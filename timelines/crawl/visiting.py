"""Fetches a batch of one host's links, and hands their articles to the service."""

import logging
from dataclasses import replace

from ingest.http.addresses import Forbidden
from ingest.http.pace import NotYet
from ingest.http.replies import FetchError, Reply
from ingest.markup import one_line
from ingest.pages.following import read_whole
from ingest.pages.reading import Page, extract_page
from newstext import Problem
from newstext.urls import canonical_url
from timelines.crawl.harvest import Harvest, PageFetch
from timelines.crawl.polling import validators
from timelines.crawl.tools import Tools
from timelines.store.crawl.links import Link

log = logging.getLogger(__name__)


async def visit_all(tools: Tools, links: list[Link]) -> None:
    """When cancelled, it still keeps what it has fetched."""
    visits: list[PageFetch] = []
    postponed: list[Link] = []
    try:
        for link in links:
            try:
                visits.append(await _visit(tools, link))
            except NotYet as pause:
                postponed.append(replace(link, due=pause.until.timestamp()))
    finally:
        await tools.in_store(_keep, tools, visits, postponed)


async def _visit(tools: Tools, link: Link) -> PageFetch:
    if not link.host:
        return PageFetch(link)
    replies: list[Reply] = []

    async def extract(reply: Reply) -> Page:
        replies.append(reply)
        try:
            return await tools.in_parser(
                extract_page,
                reply.body,
                reply.url,
                charset=reply.charset,
                extractor=tools.settings.extractor,
                now=tools.clock(),
            )
        except Exception as error:  # Whatever one page does to a parser, the others go on.
            log.warning("%s could not be read: %s", reply.url, error)
            final = isinstance(error, Problem)  # our own fault may pass
            raise FetchError(str(error), final=final) from error

    try:
        reply = await _fetch(tools, link)
        if reply.unchanged:
            return PageFetch(link)
        page, landed = await read_whole(tools.fetcher, reply, extract)
    except (FetchError, Forbidden) as error:
        log.info("%s: %s", link.url, error)
        passing = isinstance(error, FetchError) and not error.final
        return PageFetch(link, failed=passing, cause=one_line(str(error)))
    # That the first of several pages is unchanged says nothing of the others.
    alone = len(replies) == 1 and not page.next_url
    etag, modified = validators(reply, tools.clock()) if alone else ("", "")
    return PageFetch(replace(link, etag=etag, last_modified=modified), page, landed)


async def _fetch(tools: Tools, link: Link) -> Reply:
    url = canonical_url(link.url)
    try:
        return await tools.fetcher.get(url, etag=link.etag, last_modified=link.last_modified)
    except FetchError as error:
        # What looked like tracking or AMP may have been part of the address after all.
        if error.status not in (400, 404) or url == link.url.partition("#")[0]:
            raise
    return await tools.fetcher.get(link.url)


def _keep(tools: Tools, visits: list[PageFetch], postponed: list[Link]) -> None:
    texts = {visit.text_hash for visit in visits} - {""}
    addresses = {key for visit in visits for key in visit.address_keys}
    reading = Harvest(visits, tools.links.related(texts, addresses), tools.now(), tools.settings)
    # Submitted first: after a crash in between, a page is fetched again, never lost.
    if reading.articles:
        # The links have told which pages are versions of one story.
        tools.service.submit([replace(article, edition="") for article in reading.articles])
    tools.links.record([*postponed, *reading.changed.values()])
    if reading.causes:
        tools.sources.record_pages(reading.causes)
