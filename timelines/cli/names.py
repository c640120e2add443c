"""`track`, `untrack` and `list`."""

import json
import sys
from contextlib import nullcontext
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ingest.dates.typed_days import parse_day
from ingest.files.name_lists import ListedName, read_kind, read_name_list
from ingest.files.rows import fault_in, open_text
from newstext import Entity, Problem, guess_kind
from newstext.plurals import counted
from timelines.batching import chunks
from timelines.cli.context import Aliases, Name, open_existing, open_service, say
from timelines.cli.preparing import Options, prepare
from timelines.crawl import search_past
from timelines.names import Tracked, catalog, fold, following, tracking
from timelines.names.following import Proposal
from timelines.names.tracking import MAX_PROFILE_LENGTH
from timelines.service import Service
from timelines.settings import FILE_NAME, Settings, contact
from timelines.updates import news

if TYPE_CHECKING:
    from timelines.names.lookup import Lookup


def _repeatable(flag: str, help: str) -> object:
    return typer.Option(flag, metavar="TEXT", help=f"{help} Repeatable.")


def track(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(help="A person, organization or topic.")] = None,
    aliases: Aliases = None,
    kind: Annotated[
        str,
        typer.Option(
            metavar="person|organization|topic", help="Otherwise looked up, or read from articles."
        ),
    ] = "",
    tags: Annotated[
        list[str] | None, _repeatable("--tag", "A group, for briefs and alerts.")
    ] = None,
    profile: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A text that describes it.")
    ] = None,
    description: Annotated[str, typer.Option(metavar="TEXT", help="The same, typed here.")] = "",
    required: Annotated[
        list[str] | None, _repeatable("--require", "Articles must have one such word.")
    ] = None,
    excluded: Annotated[
        list[str] | None, _repeatable("--exclude", "Articles must not have this word.")
    ] = None,
    dropped: Annotated[
        list[str] | None, _repeatable("--drop", "Remove this alias, tag or word.")
    ] = None,
    threshold: Annotated[
        str | None,
        typer.Option(
            metavar="0..1|default", help="The score that an article needs. 0 accepts every mention."
        ),
    ] = None,
    slug: Annotated[
        str, typer.Option(metavar="TEXT", help="Its name in links; tells two of one name apart.")
    ] = "",
    page: Annotated[
        str | None, typer.Option(metavar="TITLE|none", help="Its Wikipedia page.")
    ] = None,
    no_lookup: Annotated[
        bool, typer.Option("--no-lookup", help="Send nothing to Wikipedia.")
    ] = False,
    backfill: Annotated[
        str | None, typer.Option(metavar="SPAN", help="Search its past through GDELT, such as 90d.")
    ] = None,
    listing: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="JSON, CSV, or a name a line.")
    ] = None,
) -> None:
    """Follow a name, or add to one that is followed.

    Example: timelines track "Angela Merkel" --alias Merkel --tag europe
    """

    if (name is None) == (listing is None):
        raise Problem("Give either a name or --from FILE.")
    if listing and (aliases or profile or description or slug or page):
        raise Problem(
            "--alias, --profile, --description, --slug and --page describe one name, not a file."
        )
    days = _days(backfill) if backfill else 0
    options = Options(
        read_kind(kind),
        tuple(tags or ()),
        tuple(required or ()),
        tuple(excluded or ()),
        tuple(dropped or ()),
        threshold,
        slug,
    )
    failures = 0
    if listing:
        listed, failures = _read_list(listing)
    else:
        assert name is not None
        text = f"{description}\n{_read_profile(profile)}" if profile else description
        known_as = tuple(aliases or ())
        listed = [
            ListedName(Entity(name, known_as, guess_kind(name, known_as), text), 0, page=page)
        ]

    with open_service(context) as service, _lookup(service, no_lookup) as lookup:
        tracked: list[Tracked] = []
        # Look-ups are slow, so they are saved often: an interrupted list goes on where it stopped.
        for batch in chunks(listed, 10 if lookup else 2000):
            proposals, refused = _prepare_all(service, batch, options, lookup, listing)
            failures += refused
            if done := following.save(service, proposals):
                typer.echo("\n".join(f"Tracking {_described(one)}" for one in done))
            tracked += done
        if days:
            _search_past(service, tracked, days)
    if failures:
        raise Problem(
            f"{counted(failures, 'row')} of {listing} could not be tracked; the rest are."
        )


def untrack(context: typer.Context, name: Name) -> None:
    """Stop following a name. Its timeline and corrections go; its articles stay.

    Example: timelines untrack "Angela Merkel"
    """

    with open_existing(context) as service:
        tracked = tracking.find(service, name, exactly=True)
        tracking.untrack(service, tracked)
    typer.echo(f"No longer tracking {tracked.name}")


def list_names(
    context: typer.Context,
    tag: Annotated[str | None, typer.Option(help="Only the names with this tag.")] = None,
    output: Annotated[
        Literal["text", "json"], typer.Option("--format", help="How to print it.")
    ] = "text",
) -> None:
    """List the followed names.

    Example: timelines list --tag europe
    """

    with open_existing(context) as service:
        everyone, lengths = catalog.followed(service, tag), news.lengths(service)
    if output == "json":
        rows = [
            {
                "slug": one.slug,
                **asdict(one.entity),
                "tags": one.tags,
                "page": one.page,
                "threshold": one.threshold,
                "entries": lengths.get(one.id, 0),
            }
            for one in everyone
        ]
        typer.echo(json.dumps(rows, indent=2))
        return
    if not everyone:
        say(
            'No name is followed yet. Try: timelines track "A Name"'
            if not tag
            else "No name has that tag."
        )
    width = min(40, max((len(one.name) for one in everyone), default=0))
    for one in everyone:
        dates = counted(lengths.get(one.id, 0), "date")
        columns = [one.name.ljust(width), one.entity.kind.ljust(12), dates.rjust(9), one.slug]
        typer.echo("  ".join([*columns, ", ".join(one.tags)]).rstrip())


def _prepare_all(
    service: Service,
    batch: list[ListedName],
    options: Options,
    lookup: "Lookup | None",
    listing: Path | None,
) -> tuple[list[Proposal], int]:
    """The entities to track, and how many rows were refused. Rows of one name add up."""
    register = tracking.register(service, [options.slug or one.entity.name for one in batch])
    wanted: dict[str, Proposal] = {}
    refused = 0
    for one in batch:
        name = one.entity.name
        try:
            earlier = wanted.get(fold(name))
            old = earlier.tracked if earlier else register.get(name, options.slug)
            old = old or (None if options.slug else register.once_called(name))
            if not (old or listing or options.slug):
                for bearer in catalog.bearers(service, name):
                    say(f"'{name}' is followed already, as an alias of {bearer.name}.")
            proposal = prepare(one, old, options, lookup, ask=not listing)
            if earlier and not proposal.looked_up:
                proposal = Proposal(proposal.tracked, earlier.looked_up)
            wanted[fold(name)] = proposal
        except Problem as problem:
            if not listing:
                raise
            refused += 1
            say(f"{listing}, line {one.line}: {problem}")
    return list(wanted.values()), refused


def _described(tracked: Tracked) -> str:
    aliases = tracked.entity.aliases
    also = f", also as {', '.join(aliases[:8])}{', …' * (len(aliases) > 8)}" if aliases else ""
    return f"{tracked.name} ({tracked.entity.kind}){also}"


def _lookup(service: Service, no_lookup: bool) -> "Lookup | nullcontext[None]":
    if no_lookup or not service.settings.lookup:
        return nullcontext()
    from timelines.names.lookup import Lookup

    _ask_for_contact(service.settings)
    return Lookup(service.settings)


def _is_interactive() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


def _ask_for_contact(settings: Settings) -> None:
    if contact.is_settled(settings):
        return
    if not _is_interactive():
        say(f"{contact.WHY} Set `contact` in {settings.home / FILE_NAME}.")
        return
    say(f"{contact.WHY} It is sent with every request, to news sites too.")
    question = "Your e-mail or web address (Enter for none)"
    while not contact.is_settled(settings):
        try:
            contact.save(settings, typer.prompt(question, "", show_default=False, err=True))
        except Problem as problem:
            say(str(problem))


def _read_list(path: Path) -> tuple[list[ListedName], int]:

    rows = read_name_list(path)
    good = [row for row in rows if isinstance(row, ListedName)]
    for row in rows:
        if not isinstance(row, ListedName):
            say(f"{path}, line {row.line}: {row.cause}")
    return good, len(rows) - len(good)


def _read_profile(path: Path) -> str:

    with open_text(path) as file:
        text = next(file.pieces(MAX_PROFILE_LENGTH + 1), "")
        if fault_in(text):
            raise Problem("it must be plain text, saved as UTF-8")
    return text


def _days(span: str) -> int:

    days = (date.today() - parse_day(span, date.today())).days
    if days < 1:
        raise Problem("--backfill needs a span of the past, such as 90d.")
    return days


def _search_past(service: Service, tracked: list[Tracked], days: int) -> None:

    queued = 0
    for one in tracked:
        try:
            queued = search_past(service, one.slug, days)
        except Problem as problem:
            say(f"{problem}.")
    if queued:
        say(f"`timelines run` will search GDELT for the last {counted(queued, 'day')}.")
