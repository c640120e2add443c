"""Entries laid out for a terminal, a document, a spreadsheet or TimelineJS."""

import csv
import io
import json
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from html import escape
from typing import Any

from newstext import Problem
from newstext.cleaning import clean_line
from summarize import Entry, Source
from summarize.timeline import Precision
from timelines.formats.escaping import address_cell, cell, markdown_text, safe_url
from timelines.reading.basis import Grounds
from timelines.reading.corroboration import by_first_report
from timelines.reading.dossiers import Dossier
from timelines.reading.views import Timeline

WIDTH = 100
MOST_OUTLETS = 4
COLUMNS = (
    *("entity", "date", "text", "importance", "outlets", "urls", "id", "headline", "sentence"),
    *("precision", "when", "wording", "basis"),
)
_INDENT = " " * len("2016-11-09  ")


def text(timeline: Timeline) -> str:
    parts = [clean_line(timeline.name), *map(text_entry, timeline.entries)]
    return "\n\n".join(filter(None, [*parts, textwrap.fill(grounds_of(timeline), WIDTH)])) + "\n"


def grounds_of(timeline: Timeline) -> str:
    """What it rests on, if that has been looked up."""
    grounds = timeline.grounds if isinstance(timeline, Dossier) else None
    return " ".join(f"{label}: {told}" for label, told in grounds.facts) if grounds else ""


def scope_of(timeline: Timeline) -> str:
    """Says that it is only a part of the story, if it is."""
    return timeline.scope if isinstance(timeline, Dossier) else ""


def weighed_text(dossier: Dossier) -> str:
    parts, wrapper = [clean_line(dossier.name)], textwrap.TextWrapper(WIDTH, _INDENT, _INDENT)
    for entry in dossier.entries:
        weighing = dossier.weighing(entry)
        notes = ["; ".join([entry.type, *weighing.facts, *weighing.cautions])]
        notes += [f"{_label(one.source)}: “{one.source.sentence}”" for one in weighing.dissent]
        parts.append("\n".join([text_entry(entry), *(wrapper.fill(clean_line(n)) for n in notes)]))
    return "\n\n".join(parts) + "\n"


def text_entry(entry: Entry) -> str:
    told = f"{dated(entry):10}  {clean_line(entry.text)}{marked(entry)}"
    lines = textwrap.wrap(told, WIDTH, subsequent_indent=_INDENT, break_on_hyphens=False)
    outlets = [clean_line(source.credit) for source in by_outlet(entry) if source.credit]
    if len(outlets) > MOST_OUTLETS:
        outlets[MOST_OUTLETS - 1 :] = [f"{len(outlets) - MOST_OUTLETS + 1} more"]
    first = entry.sources[0]
    credit = _joined(outlets) or clean_line(first.title) or f"article of {first.published[:10]}"
    return "\n".join([*lines, f"{_INDENT}[{'; '.join([credit, *authorship(entry)])}]"])


def markdown(timeline: Timeline) -> str:
    head = [f"# {markdown_text(timeline.name)}", markdown_text(scope_of(timeline))]
    lines = "".join(f"{markdown_entry(entry)}\n" for entry in timeline.entries)
    foot = f"\n{grounds}\n" if (grounds := grounds_of(timeline)) else ""
    return "".join(f"{part}\n\n" for part in head if part) + lines + foot


def markdown_entry(entry: Entry) -> str:
    links = []
    for source in by_outlet(entry):
        name, url = markdown_text(_label(source)), safe_url(source.url)
        links.append(f"[{name}]({url})" if url else name)
    credit = "; ".join([_joined(links), *authorship(entry)])
    return f"- **{dated(entry)}** {markdown_text(entry.text + marked(entry))} ({credit})"


def table(entries: Iterable[tuple[str, Entry]], timelines: Iterable[Timeline] = ()) -> str:
    """CSV with a row for each entry, given with its entity's name."""
    grounds = {one.name: grounds_of(one) for one in timelines}
    written = io.StringIO()
    rows = csv.writer(written)
    rows.writerow(COLUMNS)
    for name, entry in entries:
        outlets = "; ".join(source.credit for source in by_outlet(entry))
        urls = " ".join(filter(None, dict.fromkeys(safe_url(s.url) for s in entry.sources)))
        rows.writerow(
            [
                cell(name),
                entry.date,
                cell(entry.text + marked(entry)),
                entry.importance,
                cell(outlets),
                address_cell(urls),
                entry.id,
                cell(entry.sources[0].title),
                cell(entry.sources[0].sentence),
                *(entry.precision, entry.when, entry.wording, grounds.get(name, "")),
            ]
        )
    return written.getvalue()


def on_one_axis(timelines: Sequence[Timeline]) -> dict[tuple[date, Precision], list[list[Entry]]]:
    """Oldest first, each date with the entries that each timeline has on it."""
    rows: dict[tuple[date, Precision], list[list[Entry]]] = {}
    for place, timeline in enumerate(timelines):
        for entry in timeline.entries:
            row = rows.setdefault((entry.date, entry.precision), [[] for _ in timelines])
            row[place].append(entry)
    return dict(sorted(rows.items()))


def side_by_side(timelines: Sequence[Timeline], format: str) -> str:
    if format == "json":
        return json.dumps({"timelines": list(map(as_json, timelines))}, indent=2) + "\n"
    told = [(timeline.name, entry) for timeline in timelines for entry in timeline.entries]
    told.sort(key=lambda pair: pair[1].date)
    if format == "csv":
        return table(told, timelines)
    if format not in ("text", "markdown"):
        raise Problem(f"The format {format} holds one timeline only.")
    entries = [replace(entry, text=f"{name}: {entry.text}") for name, entry in told]
    merged = replace(timelines[0], name=", ".join(one.name for one in timelines), entries=entries)
    if isinstance(merged, Dossier) and merged.grounds:  # they share only the archive
        merged = replace(merged, grounds=Grounds(merged.grounds.basis))
    return text(merged) if format == "text" else markdown(merged)


def as_json(timeline: Timeline) -> dict[str, Any]:
    grounds = grounds_of(timeline)
    return timeline.to_json() | ({"basis": grounds} if grounds else {})


def timelinejs(timeline: Timeline) -> dict[str, Any]:
    events = [
        {
            "unique_id": f"e{entry.id}",
            "start_date": dict(zip(("year", "month", "day"), _parts(entry), strict=False)),
            **({} if entry.precision == "day" else {"display_date": entry.when}),
            "text": {"headline": escape(entry.text + marked(entry)), "text": html_sources(entry)},
            "autolink": False,
        }
        for entry in timeline.entries
    ]
    title = {"headline": escape(timeline.name)}
    if scope := f"{scope_of(timeline)} {grounds_of(timeline)}".strip():
        title["text"] = escape(scope)
    return {"title": {"text": title, "autolink": False}, "events": events}


def _parts(entry: Entry) -> list[int]:
    return [int(part) for part in str(entry.period).split("-")]


def html_sources(entry: Entry) -> str:
    links = []
    for source in by_outlet(entry):
        name, url = escape(clean_line(_label(source))), escape(safe_url(source.url))
        links.append(f'<a href="{url}">{name}</a>' if url else name)
    return "; ".join([_joined(links), *authorship(entry)])


def dated(entry: Entry) -> str:
    """In plain text a sure day is written for sorting, and any other date for reading."""
    return str(entry.date) if entry.precision == "day" else entry.when


def authorship(entry: Entry) -> list[str]:
    """What to add to its sources, so that nobody takes a model's words for theirs."""
    return ["worded by a language model"] * (entry.wording == "edited")


def marked(entry: Entry) -> str:
    """What to append to its text: its language, and a user's change, lest it pass for the news."""
    language = f" [in {entry.quoted_in}]" if entry.quoted_in else ""
    return language + (f" [{' and '.join(entry.marks)} by the user]" if entry.marks else "")


def by_outlet(entry: Entry) -> list[Source]:
    """The first source from each publisher, in order of first report."""
    firsts: dict[str, Source] = {}
    for source in by_first_report(entry.sources):
        firsts.setdefault(source.voice, source)
    return list(firsts.values())


def _joined(credits: Sequence[str]) -> str:
    return ("; " if any(", " in credit for credit in credits) else ", ").join(credits)


def _label(source: Source) -> str:
    return source.credit or source.title or f"article of {source.published[:10]}"
