"""Articles to a timeline: days, clusters, word graph, scoring, selection and metrics."""

from summarize.days import weigh_day
from summarize.drafts import Draft
from summarize.pipeline import summarize
from summarize.reports import Report, read_reports
from summarize.selection import select
from summarize.timeline import Correction, Entry, Limits, Source
from summarize.writer import METHOD, Writer

__all__ = [
    "METHOD",
    "Correction",
    "Draft",
    "Entry",
    "Limits",
    "Report",
    "Source",
    "Writer",
    "read_reports",
    "select",
    "summarize",
    "weigh_day",
]
