"""A Word document: each timeline as a table, with numbered citations and a list of sources."""

from collections.abc import Sequence

from timelines.formats.handover import METHOD, Handover, Line
from timelines.formats.word_file import Row, WordFile


def document(handover: Handover) -> bytes:
    file = WordFile(handover.title, handover.made)
    file.note(f"Made on {handover.made}. {METHOD}")
    for chapter in handover.chapters:
        file.heading(chapter.name if len(handover.chapters) > 1 else "Timeline")
        file.facts(chapter.facts)
        rows = [row_of(line, list(line.cited), list(line.dissent)) for line in chapter.lines]
        file.table("Date", "Event", rows)
    file.sources([(number, citation) for _, _, number, citation in handover.citations()])
    return file.content()


def row_of(line: Line, cited: Sequence[int], dissent: Sequence[int]) -> Row:
    return Row(line.entry.when, line.entry.text, cited, line.marks, dissent, line.facts)
