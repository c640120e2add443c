"""Checks of what lies beyond the machine: Wikipedia, the searches, sources, webhooks and mail."""

import asyncio
from collections.abc import Awaitable, Iterator
from datetime import timedelta
from urllib.parse import urlsplit

import httpx

from ingest.feeds import search
from ingest.feeds.discovery import discover
from ingest.http.addresses import Guard
from ingest.http.fetch import Fetcher
from ingest.http.pace import NotYet
from ingest.pages.following import fetch_article
from newstext import Entity, Problem
from newstext.plurals import counted
from timelines.alerts import digests, smtp
from timelines.alerts.webhooks import Subscription, subscriptions
from timelines.crawl.network import SharedPace, make_fetcher
from timelines.crawl.thread import Thread
from timelines.doctor.checks import Check, attempt, failed
from timelines.names.lookup import open_wikipedia
from timelines.service import Service
from timelines.settings import FILE_NAME, Settings, contact
from timelines.store.alerts import webhooks
from timelines.store.crawl import source_states
from timelines.store.crawl.sources import PolledSource, Sources
from timelines.store.crawl.turns import Turns
from timelines.writing.editor.overview import editor_status

SAMPLE = 5
PAGES_TRIED = 3

_NETWORK = "If nothing outside answers, check the network, and `proxy` if you need one."
# The searches are asked about this, so that no name of the user's is sent.
_PUBLIC_NAME = Entity("United Nations", kind="organization")


def examine(service: Service) -> Iterator[Check]:
    yield _contact(service.settings)
    yield from _wikipedia(service.settings)
    try:
        yield from asyncio.run(_fetched(service))
        yield from _webhooks(service)
        yield _mail(service)
        yield _editor(service)
    except Problem as problem:
        yield failed("Sources and webhooks", problem, "Mend the store first.")


def _editor(service: Service) -> Check:
    """It spends no token: that is for `editor test`."""
    now = editor_status(service)
    detail = " ".join(now.described())
    if now.is_failing:
        return Check(
            "Editor", "failed", detail, "Try `timelines editor test`, then `editor retry`."
        )
    if now.is_on and not now.answers:
        return Check(
            "Editor",
            "warning",
            f"{detail} It has not answered yet.",
            "Try `timelines editor test`.",
        )
    return Check("Editor", "ok" if now.is_on else "off", detail)


def _contact(settings: Settings) -> Check:
    contact.is_settled(settings)
    if settings.contact:
        return Check("Contact", "ok", f"Requests name {settings.contact}.")
    why = contact.WHY if settings.lookup else "Publishers cannot reach you."
    advice = f'Put contact = "you@example.org" in {settings.home / FILE_NAME}.'
    return Check("Contact", "warning", f"None is set. {why}", advice)


def _wikipedia(settings: Settings) -> Iterator[Check]:
    if not settings.lookup:
        yield Check("Wikipedia and Wikidata", "off", "The setting `lookup` is off.")
        return
    advice = f"Names are followed meanwhile, and looked up later. {_NETWORK}"
    with open_wikipedia(settings, longest_wait=5) as wikipedia:
        yield attempt("Wikipedia", lambda: f"It answers at {wikipedia.try_pages()}.", advice)
        yield attempt("Wikidata", lambda: f"It answers at {wikipedia.try_items()}.", advice)


async def _fetched(service: Service) -> list[Check]:
    settings, sources = service.settings, Sources(service.database)
    failing = {state.id for state in source_states.load(service.database) if state.is_failing}
    feeds = [source for source in sources.all() if source.kind == "feed"]
    engines = {"gdelt": settings.gdelt, "google_news": settings.google_news}
    urls = (getattr(settings, f"{name}_url") for name, on in engines.items() if on)
    hosts = [*sources.trusted_hosts(), *(urlsplit(url).hostname or "" for url in urls)]
    with Thread("doctor-store") as in_store:
        pace = SharedPace(Turns(service.database), service.clock, in_store)
        async with make_fetcher(settings, hosts, None, pace) as fetcher:
            checks = await asyncio.gather(
                _gdelt(service, fetcher),
                _google_news(settings, fetcher),
                *(_source(settings, fetcher, feed) for feed in _sample(feeds, failing)),
            )
    if not feeds:
        advice = "Add some, as with `timelines sources add --starter`."
        return [*checks, Check("Sources", "warning", "There is none, so no news comes.", advice)]
    if count := sum(feed.id in failing for feed in feeds):
        detail = f"{count:,} of {len(feeds):,} failed when they were last read."
        return [*checks, Check("Sources", "warning", detail, "The list of sources says why.")]
    return list(checks)


def _sample(feeds: list[PolledSource], failing: set[int]) -> list[PolledSource]:
    """One feed a host: two that fail, and then those that seem to work."""
    bad = [feed for feed in feeds if feed.id in failing]
    by_host: dict[str, PolledSource] = {}
    for feed in [*bad[:2], *(feed for feed in feeds if feed.id not in failing), *bad[2:]]:
        by_host.setdefault(urlsplit(feed.name).netloc, feed)
    return list(by_host.values())[:SAMPLE]


async def _tried(name: str, trial: Awaitable[str], advice: str) -> Check:
    try:
        return Check(name, "ok", await trial)
    except (NotYet, search.Throttled) as pause:
        return Check(name, "warning", f"{pause}.", "It is asked again later, by itself.")
    except Exception as error:
        return failed(name, error, f"{advice} {_NETWORK}")


async def _gdelt(service: Service, fetcher: Fetcher) -> Check:
    async def trial() -> str:
        now = service.clock()
        url = search.gdelt_url(_PUBLIC_NAME, now - timedelta(3), now, service.settings.gdelt_url)
        reply = await fetcher.get(
            url, robots=False, delay=search.GDELT_DELAY, patience=search.GDELT_PATIENCE
        )
        return f"It answers. Articles in a trial search: {len(search.parse_gdelt(reply.body))}."

    if not service.settings.gdelt:
        return Check("GDELT", "off", "The setting `gdelt` is off.")
    return await _tried("GDELT", trial(), "It is often overloaded, and searches are repeated.")


async def _google_news(settings: Settings, fetcher: Fetcher) -> Check:
    async def trial() -> str:
        url = search.google_news_url(_PUBLIC_NAME, base=settings.google_news_url)
        reply = await fetcher.get(url, robots=False, delay=search.GOOGLE_NEWS_DELAY)
        found = len(search.parse_google_news(reply.body))
        return f"It answers. Headlines in a trial search: {found}."

    if not settings.google_news:
        return Check("Google News", "off", "The setting `google_news` is off.")
    return await _tried("Google News", trial(), "If it lasts, set `google_news` to false.")


async def _source(settings: Settings, fetcher: Fetcher, feed: PolledSource) -> Check:
    async def trial() -> str:
        _, listing = await discover(fetcher, feed.url)
        links = [item.url for item in listing.items if item.url and listing.kind != "index"]
        cause = ""
        for link in links[:PAGES_TRIED]:
            try:
                page = await fetch_article(fetcher, link, settings.extractor)
            except NotYet:
                raise
            except Problem as problem:
                cause = str(problem)
                continue
            if page.text and not page.is_wall:
                return f"Items listed: {len(listing.items):,}. An article was read from one."
            cause = "they hold no article, or only a consent or subscription notice"
        if cause:
            raise Problem(f"the feed is read, but its pages are not: {cause}")
        return f"Items listed: {len(listing.items):,}."

    advice = "Open its address in a browser; change or remove the source if the fault lasts."
    return await _tried(f"Source {feed.name}", trial(), advice)


def _webhooks(service: Service) -> Iterator[Check]:
    """Nothing is sent, since a receiver would take it for news."""
    settings = service.settings
    guard = Guard(settings.allowed_hosts, proxy=settings.proxy)
    with service.database.read() as connection:
        hooks = webhooks.load(connection)
    states = {one.id: one for one in subscriptions(service)}
    return (_webhook(guard, hook, states[hook.id]) for hook in hooks if hook.id in states)


def _webhook(guard: Guard, hook: webhooks.Webhook, standing: Subscription) -> Check:
    test = f"send a test, on the Alerts page or with `timelines webhooks test {hook.id}`."
    try:
        guard.route(httpx.Request("POST", hook.url))
    except (httpx.HTTPError, Problem) as error:
        return failed(hook.name, Problem(str(error)), f"Mend its address, then {test}")
    if hook.fault:
        return failed(hook.name, Problem(hook.fault), f"Mend the receiver, then {test}")
    if standing.given_up:
        lost = f"It never got {counted(standing.given_up, 'message')}."
        return Check(hook.name, "warning", lost, f"Run `timelines webhooks retry {hook.id}`.")
    if standing.state == "unused":
        return Check(hook.name, "warning", "None of its names is followed.", "Remove it.")
    if not hook.delivered:
        return Check(hook.name, "warning", "It has not been reached yet.", f"To try it, {test}")
    return Check(hook.name, "ok", f"It took its last message on {hook.delivered:%Y-%m-%d}.")


def _mail(service: Service) -> Check:
    if not (server := digests.server(service)):
        return Check(
            "Mail", "off", "No mail server is set up. The dashboard's Alerts page does it."
        )

    def trial() -> str:
        smtp.sign_in(service.settings, server)
        for digest in digests.subscriptions(service):
            if digest.error:
                raise Problem(f"The last digest to {digest.recipient} failed. {digest.error}")
        signed_in = ", and took the password" if server.username else ""
        return f"{server.host} answered{signed_in}. Nothing was sent."

    return attempt("Mail", trial, "Mend it on the dashboard's Alerts page, and send a test there.")
