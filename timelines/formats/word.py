"""A Word document: each timeline as a table, with numbered citations and a list of sources."""

import io
from typing import Any

from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor

from timelines.formats.escaping import safe_url
from timelines.formats.handover import METHOD, Chapter, Handover, Line, plain, remarks
from timelines.reading.corroboration import Citation, moment

INK, SOFT, ACCENT = (RGBColor.from_string(colour) for colour in ("1E2226", "5F666D", "17596B"))
COLUMNS = {"Date": Cm(3), "Event": Cm(13.6)}


def document(handover: Handover) -> bytes:
    file = _blank(handover)
    file.add_heading(plain(handover.title), 0)
    file.add_paragraph(f"Made on {handover.made}. {METHOD}", "Note")
    for chapter in handover.chapters:
        file.add_heading(plain(chapter.name) if len(handover.chapters) > 1 else "Timeline", 1)
        _add_chapter(file, chapter)
    if citations := list(handover.citations()):
        file.add_heading("Sources", 1)
    style = file.styles["Source"].style_id
    for _, _, number, citation in citations:
        _add_source(_styled(file.add_paragraph(), style), number, citation)
    written = io.BytesIO()
    file.save(written)
    return written.getvalue()


def _blank(handover: Handover) -> Any:
    file: Any = Document()
    properties = file.core_properties
    properties.title, properties.author, properties.comments = plain(handover.title)[:255], "", ""
    page = file.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2.2)
    normal = file.styles["Normal"]
    normal.font.name, normal.font.size = "Calibri", Pt(10.5)
    normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(3), 1.05
    for name, colour in (("Note", SOFT), ("Source", INK)):
        style = file.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style, style.font.size, style.font.color.rgb = normal, Pt(9), colour
        style.paragraph_format.space_after = Pt(7)
    hanging = file.styles["Source"].paragraph_format
    hanging.left_indent, hanging.first_line_indent, hanging.keep_together = Cm(1), Cm(-1), True
    footer = page.footer.add_paragraph(f"{plain(handover.title)} · {handover.made} · page ", "Note")
    footer._p.append(_element("fldSimple", instr="PAGE"))
    return file


def _add_chapter(file: Any, chapter: Chapter) -> None:
    for label, text in chapter.facts:
        paragraph = file.add_paragraph()
        paragraph.paragraph_format.keep_with_next = True
        paragraph.add_run(f"{label}: ").bold = True
        paragraph.add_run(plain(text))
    if not chapter.lines:
        return
    table, note = file.add_table(1, len(COLUMNS)), file.styles["Note"].style_id
    table.autofit = False
    header = table.rows[0]
    header._tr.get_or_add_trPr().append(_element("tblHeader"))
    for column, cell, name in zip(table.columns, header.cells, COLUMNS, strict=True):
        column.width = cell.width = COLUMNS[name]
        cell.paragraphs[0].add_run(name).bold = True
        cell.paragraphs[0].paragraph_format.keep_with_next = True
    for line in chapter.lines:
        row = table.add_row()
        row._tr.get_or_add_trPr().append(_element("cantSplit"))
        day, event = row.cells
        day.text = line.entry.when
        _add_line(event.paragraphs[0], _styled(event.add_paragraph(), note), line)


def _add_line(told: Any, note: Any, line: Line) -> None:
    told.add_run(plain(line.entry.text))
    _add_numbers(told, list(line.cited))
    if line.marks:
        note.add_run(" · ".join(line.marks)).bold = True
        _add_numbers(note, list(line.dissent))
        note.add_run(" · ")
    note.add_run(plain(" · ".join(line.facts)))


def _add_numbers(paragraph: Any, numbers: list[int]) -> None:
    for number in numbers:
        paragraph.add_run(" ")
        _add_link(paragraph, f"[{number}]", _element("hyperlink", anchor=f"source{number}"))


def _add_source(paragraph: Any, number: int, citation: Citation) -> None:
    source = citation.source
    paragraph._p.append(_element("bookmarkStart", id=str(number), name=f"source{number}"))
    paragraph.add_run(f"[{number}]\t")
    paragraph._p.append(_element("bookmarkEnd", id=str(number)))
    if source.credit:
        paragraph.add_run(f"{plain(source.credit)}, ").bold = True
    if source.title:
        paragraph.add_run(f"{plain(source.title)}, ").italic = True
    paragraph.add_run(plain("; ".join([moment(source.published), *remarks(citation)])))
    if source.sentence:
        paragraph.add_run(f"\n“{plain(source.sentence)}”")
    if url := safe_url(source.url):
        link = _element("hyperlink")
        # Looking for a free id, as `relate_to` does, would make a long list quadratic.
        paragraph.part.rels.add_relationship(RELATIONSHIP_TYPE.HYPERLINK, url, f"s{number}", True)
        link.set(qn("r:id"), f"s{number}")
        paragraph.add_run("\n")
        _add_link(paragraph, url, link)


def _add_link(paragraph: Any, text: str, link: Any) -> None:
    run = paragraph.add_run(text)
    run.font.color.rgb = ACCENT
    link.append(run._r)
    paragraph._p.append(link)


def _styled(paragraph: Any, style_id: str) -> Any:
    """Setting a style by its name reads all the styles, each time."""
    paragraph._p.style = style_id
    return paragraph


def _element(tag: str, **attributes: str) -> Any:
    return OxmlElement(f"w:{tag}", {qn(f"w:{name}"): value for name, value in attributes.items()})
