"""Every command. Its module is imported only when it runs, so that `--help` starts quickly."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup
from typer.main import get_command, get_group

# The name, its function or group in this package, and its line in `timelines --help`.
COMMANDS = {
    "demo": ("demo.demo", "Watch timelines grow from a fictional newsroom."),
    "track": ("names.track", "Follow a name, or add to one that is followed."),
    "untrack": ("names.untrack", "Stop following a name."),
    "list": ("names.list_names", "List the followed names."),
    "import": ("files.import_files", "Queue articles from files."),
    "run": ("running.run", "Crawl, keep the timelines current and serve the dashboard."),
    "show": ("reading.show", "Print a timeline, or write it as Word or Excel."),
    "screen": ("screening.screen", "Say of each name whether anything is reported against it."),
    "report": ("screening.report", "Write a Word document on a name, with its findings first."),
    "dismiss": ("screening.dismiss", "Set a finding aside, with a note."),
    "search": ("research.search", "Search every stored article and event."),
    "ask": ("asking.ask", "Answer a question from the archive."),
    "connections": ("research.connections", "List who shares a name's events."),
    "side-by-side": ("research.side_by_side", "Lay several timelines on one time axis."),
    "mute": ("research.mute", "Stop quoting an outlet, for one name or for all."),
    "brief": ("brief.brief", "Print all that was learned lately, most important first."),
    "mcp": ("mcp.mcp", "Let an assistant read the archive, by MCP."),
    "why": ("reading.why", "Say why an article was accepted or rejected for a name."),
    "rebuild": ("running.rebuild", "Judge the stored articles again and rewrite timelines."),
    "watch": ("operating.watch", "Print each change to a timeline as it is delivered."),
    "status": ("operating.status", "Show what waits, what fails and what takes the space."),
    "doctor": ("doctor.doctor", "Try all that is configured, and say what fails."),
    "backup": ("operating.backup", "Save the whole store as one file."),
    "copy": ("operating.copy", "Restore a backup, or move to PostgreSQL and Kafka."),
    "extract": ("sources.extract", "Show what would be read from a page."),
    "summarize": ("files.summarize", "Write a timeline from every article given, unfiltered."),
    "evaluate": ("evaluate.evaluate", "Score a method against journalists' timelines."),
    "sources": ("sources.app", "The feeds and sitemaps that are read."),
    "imports": ("imports.app", "List the imports, or undo one."),
    "correct": ("correct.app", "Correct a timeline."),
    "editor": ("editor.app", "The language model that chooses and words lines."),
    "webhooks": ("webhooks.app", "Post new events to other programs."),
    "dead-letters": ("dead_letters.app", "Messages that could not be handled."),
    "relevance": ("relevance.app", "Score, train and evaluate the filter."),
}


class LazyGroup(TyperGroup):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.commands = _Commands()  # type: ignore[assignment]  # nothing is added to it

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, line) for name, (_, line) in COMMANDS.items()])


class _Commands(Mapping[str, Any]):
    def __getitem__(self, name: str) -> Any:
        return _load(name)

    def __iter__(self) -> Iterator[str]:
        return iter(COMMANDS)

    def __len__(self) -> int:
        return len(COMMANDS)


@cache
def _load(name: str) -> Any:
    module, attribute = COMMANDS[name][0].split(".")
    found = getattr(import_module(f"timelines.cli.{module}"), attribute)
    holder = typer.Typer(add_completion=False, rich_markup_mode=None)
    if isinstance(found, typer.Typer):
        holder.add_typer(found, name=name)
        return get_group(holder).commands[name]
    # A query's -word is no option, even if it has the h of -h.
    is_query = {"ignore_unknown_options": True, "help_option_names": ["--help"]}
    holder.command(name, context_settings=is_query if name == "search" else None)(found)
    return get_command(holder)
