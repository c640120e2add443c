"""Articles in running text: a Nexis Uni download, or one article in a text, Word or RTF file."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePath

from ingest.dates.times import AmbiguousDate, parse_time
from ingest.files.rows import BadRow, Row, field_key
from newstext import Problem

_NEXIS_END = "End of Document"
_NEXIS_FOOT = re.compile(r"Load-Date:.*|Classification|Graphic|Notes")
_NEXIS_DAY = re.compile(r"[A-Z][a-z]+ \d\d?, \d{4}|\d\d? [A-Z][a-z]+ \d{4}")
_TOP_LINES = 12
_LONGEST_HEADLINE = 200
_LABELLED = re.compile(r"([A-Za-z][A-Za-z_ ]{1,20}):\s+(\S.*)")
_LABELS = {
    "title": "title", "headline": "title", "date": "date", "published": "date", "pubdate": "date",
    "publicationdate": "date", "source": "source", "publication": "source", "outlet": "source",
    "url": "url", "link": "url", "author": "author", "byline": "author",
}  # fmt: skip
_DAY_IN_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_./]?)([01]\d)\2([0-3]\d)(?!\d)")


def word_lines(path: Path) -> list[str]:
    import docx

    with path.open("rb") as file:
        return [paragraph.text for paragraph in docx.Document(file).paragraphs]


def rich_text_lines(body: bytes) -> list[str]:
    from striprtf.striprtf import rtf_to_text

    markup = body.decode("cp1252", "replace")
    return str(rtf_to_text(markup, errors="replace")).splitlines()  # type: ignore[no-untyped-call]


def document_rows(lines: list[str], name: PurePath) -> Iterator[Row | BadRow]:
    """The date of a lone article is at its top, or else in the `name` of its file or folder."""
    lines = [" ".join(line.split()) for line in lines]
    if _NEXIS_END not in lines or "Body" not in lines:
        yield _lone_article(lines, name)
        return
    start = 0
    for end in [*(at for at, line in enumerate(lines) if line == _NEXIS_END), len(lines)]:
        filled = [at for at in range(start, end) if lines[at]]
        if filled and (end < len(lines) or "Body" in lines[start:]):
            yield _nexis_article(filled[0] + 1, [lines[at] for at in filled])
        start = end + 1


def _nexis_article(line: int, lines: list[str]) -> Row | BadRow:
    """Headline, publication and date, then labels, "Body", the text, and labels again."""
    if "Body" not in lines:
        return BadRow(line, f"{lines[0][:80]!r} has no Body: download the full documents")
    head, body = lines[: lines.index("Body")], lines[lines.index("Body") + 1 :]
    # From the end, since the first document may follow a cover page and a list of results.
    dated = [at for at, text in enumerate(head) if at and _NEXIS_DAY.match(text)]
    if not dated:
        return BadRow(line, f"{lines[0][:80]!r} has no date in English below its publication")
    at = dated[-1]
    foot = next((n for n, text in enumerate(body) if _NEXIS_FOOT.fullmatch(text)), len(body))
    title, source = ["", *head[:at]][-2:]
    day, text = _NEXIS_DAY.findall(head[at])[0], "\n\n".join(body[:foot])
    return Row(line, {"title": title, "source": source, "date": day, "text": text})


def _lone_article(lines: list[str], name: PurePath) -> Row:
    fields: dict[str, str] = {}
    start = 0
    for line in lines[:_TOP_LINES]:
        labelled = _LABELLED.fullmatch(line)
        if labelled and (label := _LABELS.get(field_key(labelled[1]))):
            fields.setdefault(label, labelled[2].strip('"'))
        elif line.startswith(("http://", "https://")) and " " not in line:
            fields.setdefault("url", line)
        elif _is_date(line):
            fields.setdefault("date", line)
        elif line.startswith("By ") and len(line) < 60:
            pass
        elif line.strip("-="):
            if "title" in fields or not _is_headline(line, lines[start + 1 : start + 2]):
                break
            fields["title"] = line.lstrip("# ")
        start += 1
    if days := _DAY_IN_NAME.findall(name.as_posix()):
        year, _, month, day = days[-1]
        fields.setdefault("date", f"{year}-{month}-{day}")
    if "date" not in fields:
        raise Problem(
            "it has text but no date: put one on a line at its top, or in its name, "
            "as in 2024-03-05-pier.txt"
        )
    return Row(0, fields | {"text": "\n".join(lines[start:])})


def _is_headline(line: str, below: list[str]) -> bool:
    runs_on = bool(below) and below[0][:1].islower()
    return len(line) <= _LONGEST_HEADLINE and ". " not in f"{line} "[-3:] and not runs_on


def _is_date(line: str) -> bool:
    try:
        return not line.isdecimal() and bool(parse_time(line))
    except Problem as problem:
        return isinstance(problem, AmbiguousDate)
