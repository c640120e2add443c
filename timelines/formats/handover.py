"""What every document for a client says, whatever its format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from newstext.cleaning import clean_line
from newstext.plurals import counted
from summarize import Entry
from summarize.timeline import spelt
from timelines.formats.documents import authorship
from timelines.reading.corroboration import Citation, Weighing
from timelines.reading.dossiers import Dossier
from timelines.reading.views import Timeline

METHOD = (
    "Each line was shortened by a program from the cited sentences, unless it is marked as the "
    "user's or as worded by a language model. “By” before a date means that the event was "
    "reported on that day, and may be earlier. Check the sources before you rely on a line. A "
    "timeline is a selection: that it tells of nothing adverse does not mean that there is none."
)

_NOT_XML = dict.fromkeys([0xFFFE, 0xFFFF])


@dataclass(frozen=True)
class Line:
    """An entry with its numbered citations, and those of the sources that disagree."""

    entry: Entry
    weighing: Weighing
    changes: list[str]
    cited: dict[int, Citation]
    dissent: dict[int, Citation]

    @property
    def marks(self) -> list[str]:
        language = [f"In {self.entry.quoted_in}"] if self.entry.quoted_in else []
        changes = [f"{change} by the user" for change in self.changes]
        return language + changes + self.weighing.cautions

    @property
    def facts(self) -> list[str]:
        return [*self.weighing.facts, *authorship(self.entry)]


@dataclass(frozen=True)
class Chapter:
    name: str
    facts: list[tuple[str, str]]
    lines: list[Line]


@dataclass(frozen=True)
class Handover:
    """A chapter for each timeline. Citations are numbered through them all."""

    title: str
    made: str
    chapters: list[Chapter]

    def citations(self) -> Iterator[tuple[Chapter, Line, int, Citation]]:
        for chapter in self.chapters:
            for line in chapter.lines:
                for number, citation in (line.cited | line.dissent).items():
                    yield chapter, line, number, citation


def hand_over(timelines: Sequence[Timeline]) -> Handover:
    dossiers, chapters, last = [Dossier.of(one) for one in timelines], [], 0
    for dossier in dossiers:
        lines = []
        for entry in dossier.entries:
            weighing = dossier.weighing(entry)
            cited = dict(enumerate(weighing.citations, last + 1))
            dissent = dict(enumerate(weighing.dissent, last + len(cited) + 1))
            last += len(cited) + len(dissent)
            lines.append(Line(entry, weighing, dossier.changes(entry), cited, dissent))
        chapters.append(Chapter(dossier.name, _facts(dossier), lines))
    made = max(dossier.made or dossier.updated for dossier in dossiers)
    return Handover(", ".join(one.name for one in dossiers), spelt(made.date()), chapters)


def plain(text: str) -> str:
    """Without what XML cannot hold."""
    return clean_line(text).translate(_NOT_XML)


def remarks(citation: Citation) -> list[str]:
    reprint = [f"reprints {citation.copy_of}"] if citation.copy_of else []
    return ["may be opinion"] * citation.opinion + reprint


def _facts(dossier: Dossier) -> list[tuple[str, str]]:
    count, hidden = len(dossier.entries), dossier.hidden
    chosen = f"The {count:,} most important. Not shown: {dossier.more}." if dossier.more else ""
    facts = {
        "Period": dossier.period,
        "Only events": dossier.view.narrowing,
        "Events": f"{chosen or f'{count:,}.'} {dossier.note}".strip(),
        "Hidden by the user": counted(hidden, "event") if hidden else "",
    }
    grounds = dossier.grounds.facts if dossier.grounds else []
    return [*((label, text) for label, text in facts.items() if text), *grounds]
