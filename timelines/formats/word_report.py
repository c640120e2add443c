"""A report in Word: for each subject a summary, the findings, the timeline and the connections."""

from collections.abc import Iterable

from docx.shared import Cm

from newstext.plurals import counted
from summarize import Source
from summarize.adverse.findings import Finding
from summarize.timeline import spelt
from timelines.formats import handover, screenings
from timelines.formats.word import row_of
from timelines.formats.word_file import Row, WordFile
from timelines.operations.reporting import Memo, Profile
from timelines.reading.basis import Basis
from timelines.reading.corroboration import Citation
from timelines.reading.dossiers import Dossier
from timelines.screening.dismissing import REASONS
from timelines.screening.verdicts import VERDICTS, Screened
from timelines.searching.connections import Connection

NAME_COLUMN = Cm(5)
# A line cites so many of its sources, and a title lists so many names.
MOST_CITED = MOST_NAMED = 3


def document(memo: Memo, template: bytes | None = None) -> bytes:
    screening, is_one = memo.screening, len(memo.profiles) == 1
    names = [one.name for one in screening.subjects]
    whom = ", ".join(names) if len(names) <= MOST_NAMED else counted(len(names), "name")
    is_report = any(profile.timeline for profile in memo.profiles)
    title = f"{'Report on' if is_report else 'Screening of'} {whom}"
    file = WordFile(title, made := spelt(screening.made.date()), template)
    file.note(f"Made on {made}. {screenings.METHOD}")
    writer = _Writer(file, screening.basis, level=1 if is_one else 2)
    if not is_one:
        file.heading("Summary")
        file.facts([("Verdicts", screenings.tally(screening)), *screenings.facts(screening)])
        file.table("Name", "Verdict", [*map(_verdict_row, screening.subjects)], NAME_COLUMN)
    for profile in memo.profiles:
        screened = profile.screened
        if is_one or is_report or screened.findings or screened.dismissed:
            if not is_one:
                file.heading(screened.name)
            writer.add(profile)
    file.sources(list(writer.cited.values()))
    return file.content()


class _Writer:
    """Each source has one number, however often it is cited."""

    def __init__(self, file: WordFile, basis: Basis, level: int) -> None:
        self._file = file
        self._basis = basis
        self._level = level
        self.cited: dict[tuple[str, str, str], tuple[int, Citation]] = {}

    def add(self, profile: Profile) -> None:
        self._add_summary(profile)
        self._add_findings(profile.screened)
        if profile.timeline and profile.screened.articles:
            self._add_timeline(profile.timeline)
            self._add_connections(profile.connections)

    def _add_summary(self, profile: Profile) -> None:
        file, screened = self._file, profile.screened
        file.heading("Summary", self._level)
        file.line(screenings.why(screened), label=VERDICTS[screened.verdict])
        for line in profile.summary:
            file.line(line.text, self._cite(line.sources), label=_capitalised(line.when))
        if any(line.is_edited for line in profile.summary):
            file.note("A language model worded the summary. Each sentence of it was checked.")
        described = [("Described as", screened.subject.description[:300])]
        facts = [*described, *screened.grounds(self._basis).facts]
        file.note(" ".join(f"{label}: {text}" for label, text in facts if text))

    def _add_findings(self, screened: Screened) -> None:
        self._file.heading("Findings", self._level)
        self._file.table("Date", "Finding", [self._finding_row(one) for one in screened.findings])
        if not screened.findings:
            self._file.line("None." if screened.verdict == "nothing-adverse" else screened.why)
        for made in screened.dismissed:
            told = f"“{made.finding.text}” {made.note}"
            label = f"Dismissed by the user ({REASONS[made.reason].lower()})"
            self._file.line(told, self._cite(made.finding.sources[:1]), label)

    def _finding_row(self, finding: Finding) -> Row:
        marks, cited = [_capitalised(finding.label)], self._cite(finding.sources)
        return Row(finding.when, finding.text, cited, marks, facts=screenings.remarks(finding))

    def _add_timeline(self, timeline: Dossier) -> None:
        [chapter] = handover.hand_over([timeline]).chapters
        self._file.heading("Timeline", self._level)
        if not chapter.lines:
            return self._file.line("The articles report no dated event of this name.")
        own = [fact for fact in chapter.facts if fact[0] in ("Events", "Hidden by the user")]
        self._file.note(" ".join(f"{label}: {text}" for label, text in own))
        rows = []
        for line in chapter.lines:
            basis = sorted(line.cited.values(), key=lambda one: one.source not in line.entry.basis)
            cited = self._number(basis[: max(MOST_CITED, line.entry.rests_on)])
            rows.append(row_of(line, cited, self._number(line.dissent.values())))
        return self._file.table("Date", "Event", rows)

    def _add_connections(self, connections: list[Connection]) -> None:
        self._file.heading("Connections", self._level)
        self._file.note(
            "These are named in the events above. That says nothing of how they are related."
            if connections
            else "No other person or organization is named in its events."
        )
        rows = [Row(one.name, _shared(one)) for one in connections]
        self._file.table("Name", "Named in", rows, NAME_COLUMN)

    def _cite(self, sources: tuple[Source, ...]) -> list[int]:
        return self._number(map(Citation, sources[: MOST_CITED + 1]))

    def _number(self, citations: Iterable[Citation]) -> list[int]:
        numbers = set()
        for citation in citations:
            key = citation.source.url, citation.source.published, citation.source.sentence
            numbers.add(self.cited.setdefault(key, (len(self.cited) + 1, citation))[0])
        return sorted(numbers)


def _verdict_row(one: Screened) -> Row:
    return Row(one.name, VERDICTS[one.verdict], facts=[screenings.why(one)])


def _shared(one: Connection) -> str:
    days = " to ".join(dict.fromkeys((spelt(one.first), spelt(one.last))))
    return f"{counted(one.events, 'event')}, {days} ({one.kind})"


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
