"""The brief for a terminal, a document or a spreadsheet."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal

from newstext import Problem
from newstext.cleaning import clean_line
from newstext.plurals import counted
from summarize import Entry
from summarize.timeline import spelt
from timelines.formats import documents
from timelines.formats.escaping import markdown_text
from timelines.formats.handover import Chapter, Handover, hand_over
from timelines.reading.views import Timeline
from timelines.updates import Learned
from timelines.updates.brief import Brief, Corrected, Quiet
from timelines.updates.findings import Flagged
from timelines.updates.news import by_name

BriefFormat = Literal["text", "json", "markdown", "csv", "docx"]


def render_brief(brief: Brief, format: str) -> str:
    if format == "json":
        return json.dumps(brief.to_json(), indent=2) + "\n"
    if format == "csv":
        return documents.table((one.name, _line(one)) for one in brief.told)
    if format == "markdown":
        blocks = _blocks(brief, markdown_text, documents.markdown_entry, heading="## {}")
    elif format == "text":
        blocks = _blocks(brief, clean_line, documents.text_entry, heading="== {} ==")
    else:
        raise Problem(f"A brief comes as text, JSON, Markdown, CSV or Word, and not as {format}.")
    return "\n\n".join(blocks) + "\n"


def as_handover(brief: Brief) -> Handover:
    """For Word: what it rests on, each name's events with their citations, and the silences."""
    told = [Timeline("", name, 1, brief.made, entries) for name, entries in chapters(brief)]
    cited = [replace(one, facts=[]) for one in hand_over(told).chapters] if told else []
    foreign = f"{counted(brief.foreign, 'article')} in a language that is not read; " * bool(
        brief.foreign
    )
    basis = {
        "Period": title(brief),
        "Articles read": f"{brief.read:,}, from {counted(brief.outlets, 'outlet')}",
        "Not read": f"{foreign}anything that is not in this archive",
        "Findings": f"{len(brief.findings):,}",
        "Events": f"{len(brief.events):,}",
        "Note": caveat(brief),
    }
    lists = {
        "Corrections": [(one.name, _correction(one)) for one in brief.corrections],
        "No event": [(one.name, silence(one)) for one in brief.quiet],
        "Failing sources": brief.without_addresses().failing_sources,
    }
    opening = Chapter("What it rests on", [fact for fact in basis.items() if fact[1]], [])
    closing = [Chapter(name, facts, []) for name, facts in lists.items() if facts]
    period = f"{spelt(brief.since.date())} to {spelt(brief.last_day)}"
    heading = f"Brief on {brief.tag}, {period}" if brief.tag else f"Brief, {period}"
    return Handover(heading, spelt(brief.made.date()), [opening, *cited, *closing])


def _correction(one: Corrected) -> str:
    verdict = f"It now reads: “{one.now.text}”" if one.now else "It is withdrawn."
    return f"“{one.announced.text}” {verdict}"


def _blocks(
    brief: Brief, plain: Callable[[str], str], entry: Callable[[Entry], str], heading: str
) -> Iterator[str]:
    yield heading.format(plain(title(brief)))
    unread = f" Not read: {brief.foreign:,}." * bool(brief.foreign)
    yield f"Articles read: {brief.read:,}.{unread} Events: {len(brief.events):,}."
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
    """Each name's heading and entries, after the findings of all."""
    if brief.findings:
        yield "Findings", [_line(one, one.name) for one in brief.findings]
    for events, remark in ((brief.events, ""), (brief.lesser, ": lesser events")):
        for group in by_name(events):
            yield group[0].name + remark, [one.entry for one in group]


def _line(one: Learned, name: str = "Finding") -> Entry:
    """A finding opens with its risk and standing."""
    if not isinstance(one, Flagged):
        return one.entry
    return replace(one.entry, text=f"{name} ({one.finding.label}): {one.entry.text}")


def silence(quiet: Quiet) -> str:
    if not quiet.seen:
        return "named in no article"
    rest = "; its timeline of this period may have lesser events" * quiet.may_have_lesser
    unread = f", {quiet.unread:,} could not be read" * bool(quiet.unread)
    return f"named in {counted(quiet.seen, 'article')}, {quiet.rejected:,} rejected{unread}{rest}"
