"""Entries as a notebook wants them: a DataFrame, or a table that displays itself."""

from collections.abc import Sequence
from html import escape
from typing import Any

from newstext import Problem
from summarize import Entry, Source

_OF_SOURCE = {"outlet": "outlet", "headline": "title", "url": "url", "sentence": "sentence"}
COLUMNS = ("entity", "date", "text", "importance", "type", "outlets", "first_reported")
TELLING = ("precision", "when", "wording")


def load_pandas() -> Any:
    try:
        import pandas
    except ImportError:
        raise Problem(
            "A DataFrame needs pandas: pip install 'entity-timelines[notebook]'."
        ) from None
    return pandas


def as_frame(name: str, entries: Sequence[Entry]) -> Any:
    pandas = load_pandas()
    rows = [
        {"entity": name, "when": entry.when, **entry.to_json()}
        | {c: getattr(s, field) for s in entry.sources[:1] for c, field in _OF_SOURCE.items()}
        for entry in entries
    ]
    frame = pandas.DataFrame(rows, columns=[*COLUMNS, *_OF_SOURCE, "sources", "id", *TELLING])
    frame["date"] = pandas.to_datetime(frame["date"])
    frame["first_reported"] = pandas.to_datetime(
        frame["first_reported"], utc=True, format="ISO8601"
    )
    return frame


def as_html(name: str, entries: Sequence[Entry]) -> str:
    """The classes keep MathJax from reading what lies between two dollar signs as a formula."""
    rows = "".join(
        f'<tr><td style="white-space: nowrap">{entry.when}</td>'
        f'<td style="text-align: left">{escape(entry.text)}{_language(entry)}<br>'
        f"<small>{', '.join(map(_link, entry.sources))}"
        f"{'; worded by a language model' * (entry.wording == 'edited')}</small></td></tr>"
        for entry in entries
    )
    return (
        f'<table class="tex2jax_ignore mathjax_ignore"><caption>{escape(name)}</caption>'
        f"{rows or '<tr><td>No events.</td></tr>'}</table>"
    )


def _language(entry: Entry) -> str:
    return f" [in {entry.quoted_in}]" if entry.quoted_in else ""


def _link(source: Source) -> str:
    label = escape(source.credit or source.title or source.published[:10])
    if not source.url.startswith(("http://", "https://")):
        return label
    return f'<a href="{escape(source.url)}" title="{escape(source.sentence)}">{label}</a>'
