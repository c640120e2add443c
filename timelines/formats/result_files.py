"""A brief, a search, a screening or a report as a file."""

from newstext import Problem
from timelines.formats import briefs, results, screenings
from timelines.formats.files import FileFormat, encoded
from timelines.operations.reporting import Memo
from timelines.screening.verdicts import Screening
from timelines.searching.finding import Found
from timelines.updates.brief import Brief

Screened = Screening | Memo
Result = Brief | Found | Screened


def result_bytes(result: Result, format: FileFormat, template: bytes | None = None) -> bytes:
    if isinstance(result, Screened):
        return _screened(result, format, template)
    if isinstance(result, Found):
        if format != "csv":
            raise Problem("A search's results are written as CSV only.")
        return encoded(results.table(result), format)
    if format == "docx":
        from timelines.formats import word

        return word.document(briefs.as_handover(result))
    return encoded(briefs.render_brief(result, format), format)


def _screened(result: Screened, format: FileFormat, template: bytes | None) -> bytes:
    if format == "docx":
        from timelines.formats import word_report

        memo = result if isinstance(result, Memo) else Memo.of(result)
        return word_report.document(memo, template)
    if isinstance(result, Memo):
        raise Problem("A report is a Word document: end its name in .docx.")
    if format == "xlsx":
        return screenings.workbook(result)
    return encoded(screenings.render(result, format), format)
