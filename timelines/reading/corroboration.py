"""What a reader needs to weigh an entry, read from the reports behind it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from newstext import group_copies
from newstext.plurals import counted
from newstext.urls import address_key
from newstext.weights import cosine
from newstext.words import STOP_WORDS
from summarize import Entry, Period, Report, Source
from summarize.english.flaws import contradicts
from summarize.english.terms import vector
from summarize.selection.days import Days
from summarize.selection.events import NEIGHBOURING, beside
from summarize.timeline import instant, spelt
from timelines.store.archive.articles import short_key

# Sentences that share less than this are about different things, and so cannot disagree.
SAME_MATTER = 0.45
MOST_DISSENTS, MOST_COMPARED = 3, 100
# Figures that are closer than this are one figure, rounded.
ROUNDING = 0.1

Dating = Literal["stated", "publication", "inferred"]

DATINGS: dict[Dating, str] = {
    "stated": "date stated",
    "publication": "date of publication",
    "inferred": "date inferred",
}

_FIGURE = re.compile(r"(?<![\w.,])(\d{1,3}(?:,\d{3})+|\d{1,3}(?:\.\d+)?) ([a-z]{3,})")


@dataclass(frozen=True)
class Citation:
    """A source, with what is known of its article."""

    source: Source
    """The sentence and its article."""
    article: str = ""
    """The key that opens the stored article. It may be empty."""
    opinion: bool = False
    """Whether the article may be an opinion piece."""
    copy_of: str = ""
    """The outlet whose article this one reprints. It is empty for an original."""


@dataclass(frozen=True)
class Weighing:
    """What a reader needs to weigh an entry."""

    citations: tuple[Citation, ...]
    """The entry's sources, in order of first report."""
    independent: int
    """How many outlets reported it, when reprints are not counted."""
    opinion: bool = False
    """Whether the article that the line was made from may be an opinion piece."""
    dating: Dating | None = None
    """Whether a source states the date, or it is the day of publication, or it was inferred."""
    dissent: tuple[Citation, ...] = ()
    """Sentences of that day that deny the line, or give another figure."""

    @property
    def facts(self) -> list[str]:
        """In a few words each."""
        copies = sum(bool(one.copy_of) for one in self.citations)
        outlets = f"{self.independent} independent outlets" if self.independent > 1 else "1 outlet"
        facts = [outlets + (f" and {counted(copies, 'reprint')}" if copies else "")]
        if self.citations:
            first = self.citations[0].source
            by = f" by {first.credit}" if first.credit else ""
            facts.append(f"first reported{by} on {moment(first.published)}")
        return facts + ([DATINGS[self.dating]] if self.dating else [])

    @property
    def cautions(self) -> list[str]:
        return ["May be opinion"] * self.opinion + ["Sources differ"] * bool(self.dissent)


def moment(published: str) -> str:
    """On the publisher's clock. Midnight means that only the day is known."""
    time = datetime.fromisoformat(published)
    clock = f", {time:%H:%M %Z}".rstrip() if time.hour or time.minute else ""
    return spelt(time.date()) + clock


def by_first_report(sources: Sequence[Source]) -> list[Source]:
    return sorted(sources, key=lambda source: instant(source.published))


def from_sources(entry: Entry) -> Weighing:
    """As much as an entry tells by itself."""
    return Weighing(tuple(map(Citation, by_first_report(entry.sources))), entry.outlets)


def weigh(days: Days, entry: Entry) -> Weighing:
    moves = (fix.day for fix, _ in days.decisions.found if fix.to == entry.date)
    day = next(moves, entry.date) if "moved" in entry.marks else entry.date
    period = Period.of(day, entry.precision)
    behind = _reports_behind(days, entry, period)
    ordered = by_first_report(entry.sources)
    groups = group_copies([behind[s].fingerprint if s in behind else "" for s in ordered])
    originals: dict[int, Source] = {}
    citations = []
    for source, group in zip(ordered, groups, strict=True):
        original = originals.setdefault(group, source)
        is_original = _article_of(original) == _article_of(source)
        copy_of = "" if is_original else original.credit or "another outlet"
        citations.append(_cite(source, behind.get(source), copy_of))
    basis = [behind[source] for source in entry.basis if source in behind]
    return Weighing(
        tuple(citations),
        len({source.voice or group for group, source in originals.items()}),
        bool(basis) and all(report.may_be_opinion for report in basis),
        None if {"moved", "added"}.intersection(entry.marks) else _dating(entry, behind),
        _dissent(entry, days.first_reports(period, MOST_COMPARED)) if basis else (),
    )


def _cite(source: Source, report: Report | None, copy_of: str = "") -> Citation:
    if not report:
        return Citation(source, short_key(address_key(source.url)) if source.url else "")
    return Citation(source, short_key(report.article), report.may_be_opinion, copy_of)


def _reports_behind(days: Days, entry: Entry, period: Period) -> dict[Source, Report]:
    """For each source, its article's report on the nearest day."""
    wanted = defaultdict(list)
    for source in entry.sources:
        wanted[_article_of(source)].append(source)
    printed = (Period(instant(source.published).date()) for source in entry.basis)
    near = list(dict.fromkeys([period, *beside(period, NEIGHBOURING), *printed]))
    reports = days.reports_of(entry.sources, near)
    found: dict[Source, Report] = {}
    for report in sorted(
        reports, key=lambda one: (one.period != period, abs(one.day - period.day), one.day)
    ):
        for source in wanted[_article_of(report)]:
            found.setdefault(source, report)
    return found


def _article_of(told: Source | Report) -> tuple[str, str, str]:
    return told.url, told.title, told.published


def _dating(entry: Entry, behind: dict[Source, Report]) -> Dating | None:
    own = {source: report for source, report in behind.items() if report.period == entry.period}
    if any(p.dated and p.text == s.sentence for s, r in own.items() for p in r.passages):
        return "stated"
    if any(report.lag == 0 for report in own.values()):
        return "publication"
    return "inferred" if own else None


def _dissent(entry: Entry, reports: Sequence[Report]) -> tuple[Citation, ...]:
    said, found = {source.sentence: vector(source.sentence) for source in entry.basis}, []
    own = {(source.url, source.published) for source in entry.basis}
    for report in sorted(reports, key=lambda one: (one.published, one.article))[:MOST_COMPARED]:
        if (report.url, report.published) in own:
            continue
        for passage in report.passages:
            text = passage.text
            alike = (one for one in said if cosine(said[one], vector(text)) >= SAME_MATTER)
            if any(_disagree(sentence, text) for sentence in alike):
                quoted = report.title if text.lower() == report.title.lower() else text
                found.append(_cite(report.source(quoted), report))
                break
    return tuple(found[:MOST_DISSENTS])


def _disagree(first: str, second: str) -> bool:
    ours, theirs = _figures(first), _figures(second)
    return contradicts(first, second) or any(
        all(abs(a - b) > ROUNDING * max(a, b) for a in ours[unit] for b in theirs[unit])
        for unit in ours.keys() & theirs.keys()
    )


def _figures(text: str) -> dict[str, list[float]]:
    """By the word that follows: "12 workers"."""
    figures = defaultdict(list)
    for number, unit in _FIGURE.findall(text):
        if unit not in STOP_WORDS:
            figures[unit].append(float(number.replace(",", "")))
    return figures
