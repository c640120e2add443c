"""`timelines sources ...` and `timelines extract`."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal

import typer

from ingest.dates.typed_days import parse_period
from ingest.feeds.opml import OPML_BYTES
from ingest.feeds.reading import read_listing
from ingest.http.replies import LISTING_BYTES, PAGE_BYTES, read_file
from newstext import Problem
from newstext.plurals import counted
from timelines import crawl
from timelines.cli.context import (
    open_existing,
    open_service,
    read_settings,
    say,
)
from timelines.crawl import Added, SourceState, export_opml, list_sources, remove_source

app = typer.Typer(
    help="The feeds and sitemaps that are read.\n\nExample: timelines sources add example.org",
    no_args_is_help=True,
)

Format = Annotated[Literal["text", "json"], typer.Option("--format", help="How to print it.")]
Place = Annotated[str, typer.Argument(metavar="URL|FILE", show_default=False)]


@app.command()
def add(
    context: typer.Context,
    places: Annotated[list[str] | None, typer.Argument(metavar="[URL|FILE.opml]...")] = None,
    starter: Annotated[bool, typer.Option("--starter", help="Add a dozen major feeds.")] = False,
    since: Annotated[
        str | None,
        typer.Option(metavar="DAY", help="Read the site's sitemaps once, from this day."),
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="DAY", help="And up to this day.")] = None,
    look: Annotated[bool, typer.Option(help="Find and test the feed now.")] = True,
) -> None:
    """Add feeds, sitemaps or sites, or the feeds of an OPML file.

    Example: timelines sources add https://example.org subscriptions.opml
    """

    if not (places or starter):
        raise Problem("give an address, an OPML file or --starter")
    if until and not since:
        raise Problem("--until needs --since, the first day of the period")
    first, last = parse_period(since, until)
    failures = []
    with open_service(context) as service:
        if starter:
            _report(crawl.add_starter(service))
        for place in places or []:
            try:
                if _is_file(place):
                    with _naming(place):
                        if since:
                            raise Problem("--since reads one site's sitemaps, not a file")
                        _report(crawl.add_opml(service, read_file(Path(place), OPML_BYTES)))
                elif first:
                    _report(crawl.add_period(service, place, first, last))
                else:
                    _report(crawl.add_source(service, place, look=look))
            except Problem as problem:
                failures.append(str(problem))
    if failures:
        raise Problem("\n".join(failures))


@app.command("list")
def list_(context: typer.Context, output: Format = "text") -> None:
    """Show each source, its state and its last error.

    Example: timelines sources list --format json
    """

    with open_existing(context) as service:
        states = list_sources(service)
    if output == "json":
        _print_json({"sources": [asdict(state) for state in states]})
    elif states:
        typer.echo("\n".join(map(_described, states)))
    else:
        say("No sources yet. Try `timelines sources add --starter`.")


@app.command()
def remove(
    context: typer.Context, names: Annotated[list[str], typer.Argument(metavar="SOURCE...")]
) -> None:
    """Stop reading sources, given by number, address, host or title. Their articles stay.

    Example: timelines sources remove example.org
    """

    with open_existing(context) as service:
        for name in names:
            typer.echo(f"Removed {remove_source(service, name).url}")


@app.command()
def export(context: typer.Context) -> None:
    """Print the feeds as OPML.

    Example: timelines sources export > sources.opml
    """

    with open_existing(context) as service:
        typer.echo(export_opml(service).encode(), nl=False)


@app.command()
def check(context: typer.Context, place: Place, output: Format = "text") -> None:
    """Show what would be read from a feed, a sitemap or a site. Nothing is stored.

    Example: timelines sources check https://example.org --format json
    """

    with _naming(place):
        if _is_file(place):
            url, listing = place, read_listing(read_file(Path(place), LISTING_BYTES))
        else:
            from timelines.crawl.preview import preview_listing

            url, listing = preview_listing(read_settings(context), place)
    if listing.warning:
        say(f"Warning: {listing.warning}")
    if output == "json":
        items = [
            {"url": i.url or None, "title": i.title, "published": i.time} for i in listing.items
        ]
        _print_json({"items": items})
        return
    what = "sitemaps" if listing.kind == "index" else "items"
    say(f"{listing.title or listing.kind} ({url}): {len(listing.items)} {what}")
    for item in listing.items:
        typer.echo(f"{_minute(item.time) or 'no date':20}  {item.title}\n{'':22}{item.url}")


def extract(
    context: typer.Context,
    place: Place,
    output: Format = "text",
    extractor: Annotated[
        Literal["trafilatura", "newspaper"] | None, typer.Option(help="Instead of the setting.")
    ] = None,
) -> None:
    """Show the headline, time and text that would be read from a page. Nothing is stored.

    Example: timelines extract https://example.org/news/1 --format json
    """
    from ingest.pages.reading import extract_page

    settings = read_settings(context)
    extractor = extractor or settings.extractor
    with _naming(place):
        if _is_file(place):
            page = extract_page(read_file(Path(place), PAGE_BYTES), extractor=extractor)
        else:
            from timelines.crawl.preview import preview_page

            page = preview_page(settings, place, extractor)
        if not page.text:
            raise Problem("no article text was found in it")
    if page.is_wall:
        say("Warning: this reads like a consent or subscription notice.")
    if page.posts:
        say(f"This is a live blog. Each of its {len(page.posts)} posts is read with its own time.")
    if output == "json":
        posts = [{"title": p.title, "published": p.published, "text": p.text} for p in page.posts]
        fields = {"title": page.title, "published": page.published, "text": page.text}
        _print_json({**fields, "posts": posts} if posts else fields)
    else:
        typer.echo(f"{page.title}\n{_minute(page.published) or 'no date'}\n\n{page.text}")


def _is_file(place: str) -> bool:
    """A missing file is still taken for one, unless its name could be a site's."""
    if "://" in place:
        return False
    first = place.split("/")[0]
    endings = (".opml", ".xml", ".rss", ".atom", ".rdf", ".json", ".html", ".htm", ".gz", ".txt")
    is_host = ("." in first.strip(".") or ":" in first) and not first.lower().endswith(endings)
    return not is_host or os.path.exists(place)  # noqa: PTH110 (Path.exists raises on long names)


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise Problem(f"{place}: {problem}") from problem


def _report(added: Added) -> None:
    for url in added.new:
        typer.echo(f"Added {url}")
    for url in added.known:
        typer.echo(f"Resumed {url}" if url in added.resumed else f"Already a source: {url}")
    for warning in added.warnings:
        say(f"Warning: {warning}")


def _described(source: SourceState) -> str:
    facts = [counted(source.articles, "article")]
    if source.waiting:
        facts.append(f"{source.waiting:,} waiting")
    if source.failures:
        facts.append(counted(source.failures, "failed poll"))
    if source.next_poll:
        facts.append(f"next poll {_minute(source.next_poll)}")
    details = [source.title, ", ".join(facts), source.error]
    heading = f"{source.id:>4}  {source.state:8} {source.url}"
    return "\n".join([heading, *(f"{'':15}{line}" for line in details if line)])


def _minute(time: datetime | None) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC" if time else ""


def _print_json(value: object) -> None:
    def in_utc(time: datetime) -> str:
        return time.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")

    typer.echo(json.dumps(value, ensure_ascii=False, indent=2, default=in_utc).encode())
