"""`timelines relevance`: score, train and evaluate the filter."""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.console import Console
from rich.progress import Progress

import relevance
from newstext import Problem
from newstext.plurals import counted
from relevance import FilterRow, Model, evaluation
from relevance.rows import BadRow, read_labelled, read_profiles, read_rows, row_from_fields
from relevance.training import adjust
from timelines.cli.context import read_settings, say
from timelines.cli.dataset import dataset
from timelines.operations import absent
from timelines.operations.training_rows import labelled_rows, sample_rows
from timelines.service import Service

app = typer.Typer(
    help="Score, train and evaluate the filter.\n\nExample: timelines relevance score rows.jsonl",
    no_args_is_help=True,
)
app.command()(dataset)

_BATCH = 100
_SAMPLE = 2000
_ROWS_HELP = "Files of labelled rows, or folders of them with a profiles.jsonl."

Profiles = Annotated[
    Path | None, typer.Option(metavar="FILE", help="JSON Lines with `entity` and `lead`.")
]
Threshold = Annotated[
    float | None, typer.Option(min=0, max=1, help="The least score that is accepted.")
]


@app.command()
def score(
    context: typer.Context,
    rows: Annotated[Path, typer.Argument(help="JSON Lines: entity, aliases, title, text, url...")],
    profiles: Profiles = None,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Instead of the model in use.")
    ] = None,
    threshold: Threshold = None,
) -> None:
    """Print a JSON line for each row, in order, with its score and whether it is accepted.

    Example: timelines relevance score rows.jsonl --profiles profiles.jsonl
    """

    leads, bad_leads = read_profiles(profiles) if profiles else ({}, [])
    _report(bad_leads)
    scorer = Model.load(model or read_settings(context).relevance_model)
    least = scorer.threshold if threshold is None else threshold
    results, scored = read_rows(rows, leads), 0
    while batch := list(islice(results, _BATCH)):
        scores = iter(scorer.score([row.pair() for row in batch if isinstance(row, FilterRow)]))
        for row in batch:
            if isinstance(row, BadRow):
                _report([row])
                line = {"entity": row.entity, "url": row.url, "score": None, "accepted": False}
                print(json.dumps(line | {"error": row.cause}))
            else:
                value, scored = next(scores), scored + 1
                named = {"entity": row.entity.name, "url": row.article.url}
                print(json.dumps(named | {"score": value, "accepted": value >= least}))
    if not scored:
        raise Problem(f"{rows} has no row that can be scored.")


@app.command()
def train(
    context: typer.Context,
    rows: Annotated[list[Path] | None, typer.Argument(help=_ROWS_HELP)] = None,
    output: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the model.")] = Path(
        "relevance-model.txt"
    ),
    profiles: Profiles = None,
    threshold: Threshold = None,
    corrections: Annotated[
        bool, typer.Option(help="Learn from the data folder's corrections too.")
    ] = True,
) -> None:
    """Fit a model to labelled rows and your corrections. With no rows, adjust the shipped one.

    Example: timelines relevance train dataset/ --output model.txt
    """

    corrected, others = _stored_rows(context, 0 if rows else _SAMPLE) if corrections else ([], [])
    labelled = _read(rows, profiles) if rows else []
    if not labelled and not corrected:
        raise Problem("Nothing to learn from: name a file of rows, or correct some articles first.")
    say(f"Learning from {counted(len(labelled), 'row')}, {counted(len(corrected), 'correction')}")
    if labelled:
        model = relevance.train(labelled, corrected)
    else:
        model = adjust(relevance.Model.load(), corrected, others)
    (model if threshold is None else replace(model, threshold=threshold)).save(output)
    print(f"Wrote {output}. To use it, put this in timelines.toml and start `timelines run`:")
    print(f"relevance_model = {json.dumps(str(output.resolve()), ensure_ascii=False)}")


@app.command()
def evaluate(
    rows: Annotated[list[Path], typer.Argument(help=_ROWS_HELP)],
    profiles: Profiles = None,
    model: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Test this model, on rows that it was not trained on."),
    ] = None,
    threshold: Threshold = None,
    splits: Annotated[int, typer.Option(min=1, max=100, help="Splits to average over.")] = 10,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Chart feature importance: .png, .svg, .pdf")
    ] = None,
    form: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
) -> None:
    """Measure training on these rows, cross-validated by entity, or test a model on them.

    Example: timelines relevance evaluate dataset/ --plot importance.png
    """

    from relevance.importance import plot_importances

    tested = relevance.Model.load(model) if model else None
    labelled = _read(rows, profiles)
    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Evaluating", total=splits)
        results = evaluation.evaluate(
            labelled, tested, threshold, splits=splits, on_split=lambda: progress.advance(task)
        )
    print(json.dumps(results, indent=2) if form == "json" else _table(results))
    if plot:
        plot_importances(tested or relevance.train(labelled), plot)
        say(f"Wrote {plot}")


def _table(results: dict[str, dict[str, float]]) -> str:
    headings = ("".join(filter(str.isprintable, part))[:12] for part in results)
    lines = [" " * 12 + "".join(f"{heading:>13}" for heading in headings)]
    for name in results["all"]:
        style = ",.0f" if name == "rows" else ".3f"
        cells = (format(part[name], style) if name in part else "-" for part in results.values())
        lines.append(f"{name:12}" + "".join(f"{cell:>13}" for cell in cells))
    return "\n".join(lines)


def _read(paths: Sequence[Path], profiles: Path | None) -> list[FilterRow]:

    rows, bad_rows = read_labelled(paths, profiles)
    _report(bad_rows)
    if not rows:
        raise Problem(f"No labelled row could be read from {', '.join(map(str, paths))}.")
    return rows


def _report(bad_rows: Sequence[BadRow]) -> None:
    for row in bad_rows:
        say(str(row))


def _stored_rows(context: typer.Context, sample: int) -> tuple[list[FilterRow], list[FilterRow]]:
    """The data folder's corrections, and a sample of its other pairs. No folder is made."""
    settings = read_settings(context)
    if absent.missing_store(settings):
        return [], []

    with Service(settings) as service:
        corrected = [row_from_fields(fields, labelled=True) for fields in labelled_rows(service)]
        others = sample_rows(service, sample) if corrected else []
    return corrected, [row_from_fields(fields) for fields in others]
