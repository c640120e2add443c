"""The brief for a terminal, a document or a spreadsheet."""

import json
from collections.abc import Callable, Iterator
from typing import Literal

from newstext.cleaning import clean_line
from newstext.plurals import counted
from summarize import Entry
from timelines.formats import documents
from timelines.formats.escaping import markdown_text
from timelines.updates.brief import Brief, Quiet
from timelines.updates.news import by_name

BriefFormat = Literal["text", "json", "markdown", "csv"]


def render_brief(brief: Brief, format: BriefFormat) -> str:
    if format == "json":
        return json.dumps(brief.to_json(), indent=2) + "\n"
    if format == "csv":
        return documents.table((one.name, one.entry) for one in brief.events + brief.lesser)
    if format == "markdown":
        blocks = _blocks(brief, markdown_text, documents.markdown_entry, heading="## {}")
    else:
        blocks = _blocks(brief, clean_line, documents.text_entry, heading="== {} ==")
    return "\n\n".join(blocks) + "\n"


def _blocks(
    brief: Brief, plain: Callable[[str], str], entry: Callable[[Entry], str], heading: str
) -> Iterator[str]:
    yield heading.format(plain(title(brief)))
    yield f"Articles read: {brief.articles:,}. Events: {len(brief.events):,}."
    if caveat(brief):
        yield caveat(brief)
    for name, entries in chapters(brief):
        yield heading.format(plain(name))
        yield "\n".join(map(entry, entries))
    if brief.corrections:
        yield heading.format("Corrections")
    for corrected in brief.corrections:
        verdict = "It now reads:" if corrected.now else "It is withdrawn."
        yield f"{plain(corrected.name)}: “{plain(corrected.announced.text)}” {verdict}"
        if corrected.now:
            yield entry(corrected.now)
    if brief.quiet:
        yield heading.format("No event")
        yield "\n".join(f"- {plain(one.name)}: {silence(one)}" for one in brief.quiet)
    if brief.failing_sources:
        yield heading.format("Failing sources")
        yield "\n".join(f"- {plain(url)}: {plain(error)}" for url, error in brief.failing_sources)


def title(brief: Brief) -> str:
    scope = f" on '{brief.tag}'" if brief.tag else ""
    end = f" until {brief.until:%Y-%m-%d %H:%M}" if brief.until else ""
    return f"Learned{scope} since {brief.since:%Y-%m-%d %H:%M}{end} UTC"


def caveat(brief: Brief) -> str:
    if brief.is_behind:
        return "Some articles are still waiting to be read, so news may be missing."
    return "" if brief.articles else "No article is from this time, so silence here says nothing."


def chapters(brief: Brief) -> Iterator[tuple[str, list[Entry]]]:
    """Each name's heading and entries."""
    for events, remark in ((brief.events, ""), (brief.lesser, ": lesser events")):
        for group in by_name(events):
            yield group[0].name + remark, [one.entry for one in group]


def silence(quiet: Quiet) -> str:
    if not quiet.seen:
        return "named in no article"
    rest = "; its timeline of this period may have lesser events" * quiet.may_have_lesser
    return f"named in {counted(quiet.seen, 'article')}, {quiet.rejected:,} rejected{rest}"
