"""What every Word document is made of, on a blank page or on the user's own template."""

import io
import zipfile
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor

from newstext import Problem
from timelines.formats.escaping import safe_url
from timelines.formats.handover import plain, remarks
from timelines.reading.corroboration import Citation, moment

INK, SOFT, ACCENT = (RGBColor.from_string(colour) for colour in ("1E2226", "5F666D", "17596B"))
MARGIN, TEXT_WIDTH, FIRST_COLUMN = Cm(2.2), Cm(16.6), Cm(3.5)
# Word leaves out of a file the styles that it does not use. These are their sizes in points.
HEADINGS = {"Title": 24, "Heading 1": 15, "Heading 2": 12}
LARGEST_TEMPLATE = 100_000_000  # bytes, unpacked


class Row(NamedTuple):
    """Under its `text` stand the `marks` in bold, the sources that `differ`, and the `facts`."""

    head: str
    text: str
    cited: Sequence[int] = ()
    marks: Sequence[str] = ()
    differ: Sequence[int] = ()
    facts: Sequence[str] = ()


class WordFile:
    """A template keeps its page, styles, header, footer and text. Ours follows that text."""

    def __init__(self, title: str, made: str, template: bytes | None = None) -> None:
        self._file = file = _blank() if template is None else _opened(template)
        file.core_properties.title = plain(title)[:255]
        self._styles = _add_styles(file)
        if template is None:
            footer = file.sections[0].footer
            paragraph = footer.add_paragraph(f"{plain(title)[:90]} · {made} · page ", "Note")
            paragraph._p.append(_element("fldSimple", instr="PAGE"))
        self._add("Title", title)

    def heading(self, text: str, level: int = 1) -> None:
        self._add(f"Heading {level}", text)

    def note(self, text: str) -> None:
        self._add("Note", text)

    def line(self, text: str, cited: Sequence[int] = (), label: str = "") -> None:
        paragraph = self._file.add_paragraph()
        if label:
            paragraph.add_run(f"{plain(label)}: ").bold = True
        paragraph.add_run(plain(text))
        _add_numbers(paragraph, cited)

    def facts(self, facts: Iterable[tuple[str, str]]) -> None:
        for label, text in facts:
            self.line(text, label=label)

    def table(
        self, first: str, second: str, rows: Sequence[Row], width: int = FIRST_COLUMN
    ) -> None:
        if not rows:
            return
        page = self._file.sections[-1]
        sizes = page.page_width, page.left_margin, page.right_margin
        whole = TEXT_WIDTH if None in sizes else sizes[0] - sizes[1] - sizes[2]
        table = self._file.add_table(1, 2)
        table.autofit = False
        header = table.rows[0]
        header._tr.get_or_add_trPr().append(_element("tblHeader"))
        parts = table.columns, header.cells, (first, second), (width, whole - width)
        for column, cell, name, size in zip(*parts, strict=True):
            column.width = cell.width = size
            cell.paragraphs[0].add_run(name).bold = True
            cell.paragraphs[0].paragraph_format.keep_with_next = True
        for row in rows:
            added = table.add_row()
            added._tr.get_or_add_trPr().append(_element("cantSplit"))
            head, body = added.cells
            self._fill(head, body, row)

    def sources(self, numbered: Sequence[tuple[int, Citation]]) -> None:
        if numbered:
            self.heading("Sources")
        for number, citation in numbered:
            _add_source(self._add("Source"), number, citation)

    def content(self) -> bytes:
        written = io.BytesIO()
        self._file.save(written)
        return written.getvalue()

    def _add(self, style: str, text: str = "") -> Any:
        return _styled(self._file.add_paragraph(plain(text)), self._styles[style])

    def _fill(self, head: Any, body: Any, row: Row) -> None:
        head.text = plain(row.head)
        body.paragraphs[0].add_run(plain(row.text))
        _add_numbers(body.paragraphs[0], row.cited)
        if not (row.marks or row.facts):
            return
        note = _styled(body.add_paragraph(), self._styles["Note"])
        if row.marks:
            note.add_run(plain(" · ".join(row.marks))).bold = True
            _add_numbers(note, row.differ)
            note.add_run(" · " * bool(row.facts))
        note.add_run(plain(" · ".join(row.facts)))


def check_template(template: bytes) -> None:
    """Fails before a report is made in vain."""
    WordFile("", "", template)


def _blank() -> Any:
    file: Any = Document()
    file.core_properties.author = file.core_properties.comments = ""
    page = file.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = MARGIN
    normal = file.styles["Normal"]
    normal.font.name, normal.font.size = "Calibri", Pt(10.5)
    normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(3), 1.05
    return file


def _opened(template: bytes) -> Any:
    """A .dotx differs from a .docx only in the type that it gives for its main part."""
    repacked = io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(template)) as old, zipfile.ZipFile(repacked, "w") as new:
            if sum(part.file_size for part in old.infolist()) > LARGEST_TEMPLATE:
                raise Problem(f"A template may have at most {LARGEST_TEMPLATE:,} bytes, unpacked.")
            for name in old.namelist():
                part = old.read(name)
                if name == "[Content_Types].xml":
                    part = part.replace(b"ml.template.main+xml", b"ml.document.main+xml")
                new.writestr(name, part)
        return Document(repacked)
    except Problem:
        raise
    except Exception as error:  # those of zip, XML and python-docx share no base class
        raise Problem("The template is no Word file. Save it as .docx or .dotx.") from error


def _add_styles(file: Any) -> dict[str, str]:
    """Adds those that are missing, and returns the id of each."""
    styles = file.styles
    sizes = HEADINGS | {"Note": 9, "Source": 9}
    for name in (name for name in sizes if name not in styles):
        style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=name in HEADINGS)
        style.base_style, style.font.size = styles.default(WD_STYLE_TYPE.PARAGRAPH), Pt(sizes[name])
        layout = style.paragraph_format
        style.font.color.rgb, layout.space_after = SOFT if name == "Note" else INK, Pt(7)
        if name in HEADINGS:
            style.font.bold, layout.keep_with_next, layout.space_before = True, True, Pt(14)
        elif name == "Source":
            layout.left_indent, layout.first_line_indent, layout.keep_together = Cm(1), Cm(-1), True
    return {name: styles[name].style_id for name in sizes}


def _add_numbers(paragraph: Any, numbers: Sequence[int]) -> None:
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
        id = f"s{len(paragraph.part.rels)}"
        paragraph.part.rels.add_relationship(RELATIONSHIP_TYPE.HYPERLINK, url, id, True)
        link.set(qn("r:id"), id)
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
