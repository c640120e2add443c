"""Finds the events that are only a late reprint's, whose "Monday" is weeks out."""

from datetime import date

from newstext import are_copies
from newstext.weights import cosine
from summarize.english import lexicon
from summarize.english.terms import vector
from summarize.selection.days import Days
from summarize.selection.events import Event
from summarize.timeline import Period, instant
from summarize.write.drafts import Draft
from summarize.write.sourcing import SAME_SENTENCE

LATEST = 5  # weeks
# An original is among the first reports of its day.
FIRST_REPORTS = 30


def is_reprint(days: Days, event: Event) -> bool:
    """Whether its one story had been printed before, with the same weekday for an earlier week."""
    first, *others = event.draft.sources
    if any(other.sentence != first.sentence for other in others):
        return False
    if event.period.precision != "day" or not lexicon.NAMED_WEEKDAY.search(first.sentence):
        return False
    today = event.day.toordinal()
    weeks = range(today - 7, max(0, today - 7 * LATEST - 1), -7)
    earlier = [
        report
        for day in map(date.fromordinal, weeks)
        for report in days.first_reports(Period(day), FIRST_REPORTS)
        if report.references and instant(report.published) < instant(first.published)
    ]
    printings = days.reports_of([first], [event.period]) if earlier else ()
    own = (one for one in printings if (one.url, one.published) == (first.url, first.published))
    originals = [
        old for one in own for old in earlier if are_copies(one.fingerprint, old.fingerprint)
    ]
    return any(_tells(event.draft, passage.text) for one in originals for passage in one.passages)


def _tells(draft: Draft, sentence: str) -> bool:
    """A wire's routine reports are much alike, so the sentence must be the same too."""
    words = vector(sentence)
    return draft.deed in words and cosine(words, vector(draft.sources[0].sentence)) >= SAME_SENTENCE
