"""A screening as text, JSON, CSV or a workbook, and what every form of it says."""

import csv
import io
import json
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, get_args

from newstext import Problem
from newstext.cleaning import clean_line
from newstext.plurals import counted
from summarize.adverse.findings import Finding
from summarize.timeline import spelt
from timelines.formats.documents import WIDTH
from timelines.formats.escaping import address_cell, cell, safe_url
from timelines.screening.dismissing import REASONS
from timelines.screening.verdicts import VERDICTS, Screened, Screening

ScreeningFormat = Literal["text", "json", "csv", "xlsx", "docx"]

METHOD = (
    "A program looked for each name in the stored articles, and judged whether its sentences count "
    "against it. It can miss a report, or take a namesake for the subject. An allegation is no "
    "proof, and a matter may have moved on since it was reported. “By” before a date means that "
    "the fact was reported on that day, and may be much older. Check the sources before you rely "
    "on a finding."
)
CUT = "There were more suspect sentences than were read closely, so findings may be missing."

# Each heading, with its width in characters.
NAMES = {"Name": 26, "Verdict": 19, "Findings": 11, "Gravest finding": 70, "Why": 46}
NAMES |= {"Articles": 10, "Unread": 10, "Outlets": 10, "First": 12, "Last": 12, "Kind": 14}
NAMES |= {"Description": 30}
FINDINGS = {"Name": 22, "Date": 16, "Risk": 17, "Standing": 12, "Finding": 64, "Remarks": 26}
FINDINGS |= {"Outlet": 20, "Headline": 36, "Published": 12, "Link": 40, "Sentence": 64, "Id": 13}
COLUMNS = ("name", "verdict", "why", "articles", "unread", "date", "precision", "risk", "standing")
CSV_COLUMNS = (*COLUMNS, "text", "remarks", "urls", "id")

_INDENT = " " * 4


def check_format(format: str) -> None:
    if format not in get_args(ScreeningFormat):
        raise Problem("A screening is written as text, JSON, CSV, Excel or Word.")


def render(screening: Screening, format: str) -> str:
    check_format(format)
    if format == "json":
        return json.dumps(screening.to_json(), indent=2) + "\n"
    return _table(screening) if format == "csv" else _text(screening)


def tally(screening: Screening) -> str:
    counts = Counter(one.verdict for one in screening.subjects)
    listed = (f"{label}: {counts[key]:,}." for key, label in VERDICTS.items() if counts[key])
    return " ".join(listed)


def remarks(finding: Finding) -> list[str]:
    doubt = ["Doubtful: read the source"] * (not finding.is_sure)
    return doubt + ["Worded by a language model"] * (finding.wording == "edited")


def why(screened: Screened) -> str:
    return f"{screened.why} {CUT}" if screened.is_cut and screened.findings else screened.why


def facts(screening: Screening) -> list[tuple[str, str]]:
    """What it rests on, and who judged it."""
    covered = [one for one in screening.subjects if one.articles]
    edited = sum(one.is_edited for one in covered)
    judge = f"A language model read the sentences of {edited:,} of {counted(len(covered), 'name')}."
    return [*screening.basis.facts, *[("Editor", judge)] * bool(edited)]


def workbook(screening: Screening) -> bytes:
    from timelines.formats.excel import book_of

    about = [("Verdicts", tally(screening)), *facts(screening)]
    about += [("Made on", spelt(screening.made.date())), ("Method", METHOD)]
    return book_of(
        f"Screening of {counted(len(screening.subjects), 'name')}",
        Names=(NAMES, map(_name_row, screening.subjects)),
        Findings=(FINDINGS, (row for one in screening.subjects for row in _finding_rows(one))),
        About=({"Item": 22, "Value": 100}, about),
    )


def _name_row(one: Screened) -> Sequence[object]:
    return (
        *(one.name, VERDICTS[one.verdict], len(one.findings)),
        *(one.gravest.text if one.gravest else "", why(one), one.articles, one.unread),
        *(*one.named[1:], one.subject.entity.kind, one.subject.description[:300]),
    )


def _finding_rows(one: Screened) -> Iterator[Sequence[object]]:
    """A row for each source, so that any filter leaves whole rows."""
    for finding, notes in _with_remarks(one):
        for source in finding.sources:
            yield (
                *(one.name, finding, finding.risk.replace("-", " "), finding.stage),
                *(finding.text, notes, source.credit, source.title),
                *(source.printed, safe_url(source.url)),
                *(source.sentence, finding.id),
            )


def _with_remarks(one: Screened) -> Iterator[tuple[Finding, str]]:
    yield from ((finding, "; ".join(remarks(finding))) for finding in one.findings)
    for made in one.dismissed:
        yield made.finding, f"Dismissed as {REASONS[made.reason].lower()}. {made.note}".strip()


def _table(screening: Screening) -> str:
    """A row for each finding, and one for a name that has none."""
    written = io.StringIO()
    rows = csv.writer(written)
    rows.writerow(CSV_COLUMNS)
    for one in screening.subjects:
        head = cell(one.name), one.verdict, cell(why(one)), one.articles, one.unread
        for finding, notes in _with_remarks(one):
            urls = " ".join(filter(None, dict.fromkeys(safe_url(s.url) for s in finding.sources)))
            told = finding.date, finding.precision, finding.risk, finding.standing
            rest = cell(finding.text), cell(notes), address_cell(urls), finding.id
            rows.writerow([*head, *told, *rest])
        if not (one.findings or one.dismissed):
            rows.writerow([*head, *[""] * (len(CSV_COLUMNS) - len(head))])
    return written.getvalue()


def _text(screening: Screening) -> str:
    closing = (_wrapped(f"{label}: {text}", "") for label, text in facts(screening))
    return "\n\n".join([*map(_subject_text, screening.subjects), "\n".join(closing)]) + "\n"


def _subject_text(one: Screened) -> str:
    lines = [_wrapped(f"{one.name}: {VERDICTS[one.verdict].upper()}. {why(one)}", "")]
    for finding, notes in _with_remarks(one):
        credits = ", ".join(filter(None, dict.fromkeys(s.credit for s in finding.sources)))
        lines += [
            _wrapped(f"{finding.when}: {finding.label}. {notes}", _INDENT[:2]),
            _wrapped(finding.text, _INDENT),
            _wrapped(f"[{'; '.join(filter(None, [credits, f'id {finding.id}']))}]", _INDENT),
        ]
    return "\n".join(lines)


def _wrapped(text: str, indent: str) -> str:
    wrapper = textwrap.TextWrapper(WIDTH, indent, _INDENT, break_on_hyphens=False)
    return wrapper.fill(clean_line(text))
