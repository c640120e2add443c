"""Articles to a timeline: passages, events, a learned judge, selection and metrics."""

from summarize.events.days import day_weight
from summarize.events.reports import Report, read_reports
from summarize.method import METHOD
from summarize.pipeline import summarize
from summarize.selection.choice import select
from summarize.selection.corrections import Correction
from summarize.timeline import Entry, Limits, Period, Source
from summarize.write.drafts import Draft
from summarize.write.writer import Writer

__all__ = [
    "METHOD",
    "Correction",
    "Draft",
    "Entry",
    "Limits",
    "Period",
    "Report",
    "Source",
    "Writer",
    "day_weight",
    "read_reports",
    "select",
    "summarize",
]
