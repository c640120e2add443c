"""`timelines evaluate`: score a method against journalists' timelines."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from rich.console import Console
from rich.progress import track

from newstext import Kind
from summarize.evaluation import corpus, protocol
from summarize.evaluation.metrics import Rouge, copy_rate
from summarize.evaluation.protocol import Method, Result, overall
from timelines.cli.context import read_settings, say
from timelines.settings import Settings
from timelines.standalone import Standalone

MethodName = Literal["default", "paper"]

HEADINGS = {
    "align_1": "AR1",
    "align_2": "AR2",
    "dates": "date F1",
    "agree_1": "agree 1",
    "agree_2": "agree 2",
    "concat_1": "concat 1",
    "concat_2": "concat 2",
}


def evaluate(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(help="A topic's folder, or a folder of topics.")],
    method: Annotated[MethodName, typer.Option(help="What to score.")] = "default",
    against: Annotated[
        MethodName | None, typer.Option(help="Score this too, and test the difference.")
    ] = None,
    limit: Annotated[
        Literal["sentences", "tokens"], typer.Option(help="How a day's length is limited.")
    ] = "sentences",
    kind: Annotated[
        Kind | None,
        typer.Option(help="Default: a name if the folder's begins with a capital, else a topic."),
    ] = None,
    margin: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=3650,
            help="Days added to each end of a reference's span. Default: 7 for names, else 0.",
        ),
    ] = None,
    rouge: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", help="ROUGE's word lists. Default: rouge/ beside or above FOLDER."
        ),
    ] = None,
    output: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
) -> None:
    """Write a timeline for each reference in a corpus, and print ROUGE, date F1 and copy rate.

    Example: timelines evaluate corpora/t17 --against paper
    """

    settings = read_settings(context)
    folders = corpus.find_topics(folder)
    scorer = Rouge.load(rouge or corpus.find_word_lists(folder))
    methods = {name: _load_method(name, settings) for name in (method, against) if name}
    results: dict[str, list[Result]] = {name: [] for name in methods}
    console = Console(stderr=True)
    for path in track(folders, "Topics", console=console, disable=not console.is_terminal):
        topic = corpus.read_topic(path, kind)
        for name, write in methods.items():
            found = protocol.evaluate([topic], write, scorer, limit, margin)
            results[name] += found
            if not any(result.entries for result in found):
                say(
                    f"The {name} method wrote nothing on {topic.name!r}. It needs articles "
                    "with a keyword, in a reference's span, and sentences within the limit."
                )

    report = {"method": method, "limit": limit, **_describe(results[method])}
    if against:
        p_values = protocol.significance(results[method], results[against])
        report["against"] = {"method": against, **_describe(results[against]), "p": p_values}
    print(json.dumps(report, indent=2) if output == "json" else _table(report))


def _load_method(name: MethodName, settings: Settings) -> Method:
    writing = Standalone(settings.model_copy(update={"method": name}), say)
    return lambda task: writing.write(task.articles, task.entity, task.limits)


def _describe(results: Sequence[Result]) -> dict[str, Any]:
    topics = {
        topic: _figures([result for result in results if result.topic == topic])
        for topic in dict.fromkeys(result.topic for result in results)
    }
    return {**_figures(results), "topics": topics}


def _figures(results: Sequence[Result]) -> dict[str, Any]:

    return {
        "references": len(results),
        "scores": {
            measure: {"precision": score.precision, "recall": score.recall, "f1": score.f1}
            for measure, score in overall(results).items()
        },
        "copy_rate": copy_rate([entry for result in results for entry in result.entries]),
    }


def _table(report: dict[str, Any]) -> str:
    def row(name: str, figures: dict[str, Any]) -> list[str]:
        values = [*(figures["scores"][measure]["f1"] for measure in HEADINGS), figures["copy_rate"]]
        return [name, str(figures["references"]), *(f"{value:.3f}" for value in values)]

    rows = [["topic", "references", *HEADINGS.values(), "copies"]]
    rows += [row(repr(topic)[1:-1], figures) for topic, figures in report["topics"].items()]
    rows.append(row(f"all, {report['method']}", report))
    if other := report.get("against"):
        rows.append(row(f"all, {other['method']}", other))
        rows.append(["p-value", "", *(f"{other['p'][measure]:.3f}" for measure in HEADINGS), ""])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
        for name, *cells in rows
    )
