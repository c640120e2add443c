"""`import` and `summarize`, which read files of articles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Literal

import typer

import summarize as library
from ingest.dates.typed_days import parse_period
from ingest.files import FileReader
from ingest.listing import Item
from newstext import Article, Kind, Problem, slugify
from newstext.plurals import counted
from timelines.cli.context import (
    Aliases,
    DayFirst,
    Length,
    Since,
    Until,
    open_service,
    read_settings,
    say,
)
from timelines.cli.progress import Bars
from timelines.cli.viewing import File, Shape, deliver, shape_of
from timelines.operations.importing import import_articles
from timelines.reading.dossiers import Dossier
from timelines.reading.narrowing import View
from timelines.reading.views import check_view
from timelines.service import real_time
from timelines.settings import Settings
from timelines.standalone import Standalone

Files = Annotated[
    list[Path],
    typer.Argument(
        metavar="FILE...",
        help="JSON, CSV, Excel, Parquet, WARC, Word, pages or text; or a folder or zip of them.",
        show_default=False,
    ),
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="Such as utf-8 or windows-1250. Default: detect.")
]
MOST_SENTENCES = 10


class Reader:
    """The good articles of some files. It reports what is bad, and goes on."""

    def __init__(
        self, settings: Settings, day_first: bool | None, encoding: str | None, links: bool = False
    ) -> None:
        self.files = FileReader(day_first, encoding, settings.extractor, links)
        self.links: dict[Path, list[Item]] = defaultdict(list)
        self.good_rows = 0
        self.bad_rows = 0
        self.bad_files: list[str] = []

    def articles(self, paths: Sequence[Path]) -> Iterator[Article]:

        with Bars() as bars:
            for path in paths:
                try:
                    yield from self._read(path, bars)
                except Problem as problem:
                    self.bad_files.append(str(problem))

    def raise_for_files(self) -> None:
        if self.bad_files:
            raise Problem("\n".join(dict.fromkeys(self.bad_files)))
        if not self.good_rows:
            raise Problem("No article could be read.")

    def _read(self, path: Path, bars: Bars) -> Iterator[Article]:

        for row in self.files.read(path, lambda *read: bars.show(f"Reading {path.name}", *read)):
            if isinstance(row, Article):
                self.good_rows += 1
                yield row
            elif isinstance(row, Item):
                self.good_rows += 1
                self.links[path].append(row)
            else:
                self.bad_rows += 1
                say(row.described(str(path)))


def import_files(
    context: typer.Context,
    paths: Files,
    day_first: DayFirst = None,
    encoding: Encoding = None,
    fetch: Annotated[
        bool, typer.Option("--fetch", help="Have `run` read the pages of rows that have no text.")
    ] = False,
) -> None:
    """Queue articles from files. `run` then reads them.

    Example: timelines import archive.jsonl.gz clippings.csv
    """

    with open_service(context) as service:
        reader = Reader(service.settings, day_first, encoding, fetch)
        name = ", ".join(path.absolute().name for path in paths)
        queued, known = import_articles(service, reader.articles(paths), name)
        if reader.links:
            from timelines.crawl.lists import queue_pages

            pages = sum(queue_pages(service, p.name, links) for p, links in reader.links.items())
            typer.echo(f"Queued {counted(pages, 'new page')} for `timelines run` to fetch.")
    if queued or known:
        outcome = [f"Imported {counted(queued, 'article')}"]
        outcome += [f"{known:,} known already"] * bool(known)
        repeats = reader.good_rows - sum(map(len, reader.links.values())) - queued - known
        outcome += [f"{counted(repeats, 'row')} replaced by a later version"] * bool(repeats)
        outcome += [f"{counted(reader.bad_rows, 'bad row')} left out"] * bool(reader.bad_rows)
        typer.echo("; ".join(outcome) + ".")
    reader.raise_for_files()


def summarize(
    context: typer.Context,
    paths: Files,
    name: Annotated[
        str, typer.Option("--entity", metavar="NAME", help="Whom or what it is about.")
    ],
    aliases: Aliases = None,
    kind: Annotated[Kind | None, typer.Option(help="Otherwise read from the articles.")] = None,
    length: Length = None,
    sentences: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MOST_SENTENCES,
            metavar="N",
            help="The most on one date. Otherwise, each event that earns a line.",
        ),
    ] = None,
    tokens: Annotated[
        int | None,
        typer.Option(min=1, max=400, metavar="N", help="The most words on one date, instead."),
    ] = None,
    since: Since = None,
    until: Until = None,
    method: Annotated[
        Literal["default", "paper"] | None,
        typer.Option(help="Ours, or Steen and Markert's. Default: the setting `method`."),
    ] = None,
    shape: Shape = None,
    file: File = None,
    day_first: DayFirst = None,
    encoding: Encoding = None,
) -> None:
    """Write a timeline from every article given, unfiltered. Needs no data folder.

    Example: timelines summarize archive.jsonl --entity "Angela Merkel" --length 10
    """

    settings, period = read_settings(context), parse_period(since, until)
    check_view(length, *period)
    shape = shape_of(shape, file)
    dates, extras = length or settings.timeline_length, not (sentences or tokens)
    limits = library.Limits(dates, sentences or 1, tokens, *period, extras)
    reader = Reader(settings, day_first, encoding)
    writing = Standalone(settings.model_copy(update={"method": method or settings.method}), say)
    entity, entries = writing.about(reader.articles(paths), name, aliases or (), kind, limits)
    reader.raise_for_files()
    if not entries:
        taken_as = "an organization" if entity.kind == "organization" else f"a {entity.kind}"
        say(
            f"No sentence reports an event of {entity.name}, taken as {taken_as}. "
            "--alias or --kind may help."
        )
    view = View(length, *period)
    dossier = Dossier(slugify(entity.name), entity.name, 1, real_time(), entries, view)
    deliver([dossier], shape, file)
