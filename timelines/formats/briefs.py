"""The brief for a terminal, a document or a spreadsheet."""

import json
from collections.abc import Callable, Iterator
from typing import Literal

from newstext.cleaning import clean_line
from summarize import Entry
from timelines.formats import documents
from timelines.formats.escaping import markdown_text
from timelines.updates.brief import Brief, Quiet

BriefFormat = Literal["text", "json", "markdown", "csv"]


def render_brief(brief: Brief, format: BriefFormat) -> str:
    if format == "json":
        return json.dumps(brief.to_json(), indent=2) + "\n"
    if format == "csv":
        return documents.table((one.name, one.entry) for one in brief.events)
    if format == "markdown":
        blocks = _blocks(brief, markdown_text, documents.markdown_entry, heading="## {}")
    else:
        blocks = _blocks(brief, clean_line, documents.text_entry, heading="== {} ==")
    return "\n\n".join(blocks) + "\n"


def _blocks(
    brief: Brief, plain: Callable[[str], str], entry: Callable[[Entry], str], heading: str
) -> Iterator[str]:
    scope = f" on '{plain(brief.tag)}'" if brief.tag else ""
    yield heading.format(f"Learned{scope} since {brief.since:%Y-%m-%d %H:%M} UTC")
    yield f"Articles read: {brief.articles:,}. Events: {len(brief.events):,}."
    if brief.is_behind:
        yield "Some articles are still waiting to be read, so news may be missing."
    by_name: dict[tuple[str, str], list[Entry]] = {}
    for one in brief.events:
        by_name.setdefault((one.slug, one.name), []).append(one.entry)
    for (_, name), entries in by_name.items():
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


def silence(quiet: Quiet) -> str:
    if not quiet.seen:
        return "named in no article"
    return f"named in {quiet.seen:,} article{'s' * (quiet.seen > 1)}, {quiet.rejected:,} rejected"
