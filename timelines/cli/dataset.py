"""`timelines relevance dataset`."""

import shlex
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from ingest.feeds.search import GOOGLE_NEWS_TERMS
from ingest.files.name_lists import ListedName, read_name_list
from newstext import Entity, Problem
from timelines.cli.context import open_existing
from timelines.dataset.builder import Tally
from timelines.dataset.run import build
from timelines.dataset.stored import own_articles, subject_named
from timelines.names.lookup import open_wikipedia


def dataset(
    context: typer.Context,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="NAME...", help="Names, or Wikipedia titles.")
    ] = None,
    listing: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="A list of names, as for `track`.")
    ] = None,
    output: Annotated[
        Path, typer.Option(metavar="FOLDER", help="Where to write, and to resume from.")
    ] = Path("dataset"),
    google_news: Annotated[
        bool | None, typer.Option(help="Take negatives from Google News, on its terms.")
    ] = None,
    gdelt: Annotated[
        bool | None, typer.Option(help="Take negatives of the last 90 days from GDELT.")
    ] = None,
    own: Annotated[bool, typer.Option(help="Take negatives from your stored articles.")] = True,
) -> None:
    """Build rows to train the filter on, from the news that Wikipedia cites and does not cite.

    Example: timelines relevance dataset "Angela Merkel" "Boeing" --gdelt
    """

    wanted = [(Entity(name), None) for name in names or []] + _listed(listing)
    if not wanted:
        raise Problem("Give one or more names, or a list of them with --from.")
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    console, shared = Console(stderr=True), sys.stdout.isatty()
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=shared)
    rows = 0
    with open_existing(context) as service:
        chosen = {"google_news": google_news, "gdelt": gdelt}
        settings = service.settings.model_copy(
            update={name: value for name, value in chosen.items() if value is not None}
        )
        if settings.google_news:
            print(GOOGLE_NEWS_TERMS, file=sys.stderr)
        if not settings.contact:
            print("Set `contact`, or Wikipedia may slow or refuse the requests.", file=sys.stderr)
        subjects = [subject_named(service, entity, page) for entity, page in wanted]
        stored, watcher = partial(own_articles, service), _Watcher(bar, len(subjects))
        with open_wikipedia(settings, background=True) as wikipedia:
            outcomes = build(subjects, output, wikipedia, settings, watcher, stored, sample_own=own)
            with closing(outcomes), bar:
                for match, tally in outcomes:
                    rows += 2 * tally.pairs
                    print(f"{match.title} ({match.description}): {_summary(tally)}", flush=True)
    if not rows:
        hint = (
            "" if settings.google_news else " For more candidates, see --google-news and --gdelt."
        )
        raise Problem(f"No name had both cited and uncited articles that could be read.{hint}")
    print(f"Wrote {rows:,} rows. Next: timelines relevance train {shlex.quote(str(output))}")


def _listed(path: Path | None) -> list[tuple[Entity, str | None]]:

    listed = []
    for row in read_name_list(path) if path else []:
        if isinstance(row, ListedName):
            listed.append((row.entity, row.page))
        else:
            print(f"{path}, line {row.line}: {row.cause}", file=sys.stderr)
    return listed


def _summary(tally: Tally) -> str:
    skipped = ", ".join(f"{count} {reason}" for reason, count in tally.skipped.most_common())
    return (
        f"{2 * tally.pairs} rows, from {tally.positives} of {tally.citations} cited articles "
        f"and {tally.candidates} uncited" + (f"; skipped {skipped}" if skipped else "")
    )


class _Watcher:
    """Shows a bar on a terminal, and elsewhere a line for each name."""

    def __init__(self, bar: Progress, names: int) -> None:
        self._bar, self._task = bar, bar.add_task("")
        self._names, self._number, self._heading = names, 0, ""

    def begin(self, name: str) -> None:
        self._number += 1
        self._heading = f"{self._number}/{self._names} {name}"
        self.step("Wikipedia", 0, 1)
        if not self._bar.console.is_terminal:
            print(self._heading, file=sys.stderr)

    def step(self, what: str, done: int, total: int) -> None:
        description = f"{self._heading}: {what}"
        self._bar.update(self._task, description=description, completed=done, total=total)

    def warn(self, message: str) -> None:
        print(message, file=sys.stderr)
