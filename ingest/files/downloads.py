"""Many articles in one file, as Nexis Uni, older Lexis, ProQuest and Factiva lay them out."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from ingest.dates.times import parse_time
from ingest.files.rows import BadRow, Row
from newstext import Problem

Lines = Sequence[str]
Fields = dict[str, str]

# How Word and RTF files give a link.
_LINK = re.compile(r'\("(https?://[^"\s]+)"\)')
_DAY = re.compile(r"[A-Z][a-z]+\.? \d\d?, \d{4}|\d\d? [A-Z][a-z]+ \d{4}")
_MONTH = re.compile(r"([A-Z][a-z]{2})[a-z]*\.?(?: ?[/-] ?[A-Z][a-z]+)?,? (\d{4})")
_CLOCK = re.compile(r"(\d\d?:\d\d(?: ?[AP]M)?)( [A-Z]{2,4}\b)?")
_PLACEHOLDER = re.compile(r"Link to (?:Image|PDF|the original story\.?)", re.IGNORECASE)


class _Layout(NamedTuple):
    """A file is laid out so if it has a line of each of the `signs`."""

    signs: tuple[str, ...]
    boundary: str
    read: Callable[[Lines], Fields | None]


def download_rows(lines: Lines) -> list[Row | BadRow] | None:
    """A row for each document; None if the lines, without spare spaces, are no such download."""
    for layout in _LAYOUTS:
        if all(any(map(re.compile(sign).fullmatch, lines)) for sign in layout.signs):
            return list(_rows(lines, layout))
    return None


def without_links(line: str) -> str:
    return _LINK.sub("", line)


def _rows(lines: Lines, layout: _Layout) -> Iterator[Row | BadRow]:
    boundary = re.compile(layout.boundary)
    cuts = [at for at, line in enumerate(lines) if boundary.fullmatch(line)]
    for before, end in pairwise([-1, *cuts, len(lines)]):
        start = next((at for at in range(before + 1, end) if lines[at]), end)
        try:
            if fields := layout.read(lines[start:end]):
                yield _row(start + 1, fields)
        except Problem as problem:
            yield BadRow(start + 1, f"{without_links(lines[start])[:80]!r} {problem}")


def _row(line: int, fields: Fields) -> Row:
    """Of a magazine's month, the first day stands in as a guess."""
    fields = {name: without_links(value) for name, value in fields.items()}
    if day := _DAY.match(fields["date"]):
        return Row(line, fields | {"date": _with_time(day[0], fields["date"])})
    if month := _MONTH.match(fields["date"]):
        return Row(line, fields | {"date": f"1 {month[1]} {month[2]}"}, estimated=True)
    return Row(line, fields)


def _with_time(day: str, stated: str) -> str:
    """A time is of no use in a zone that is unknown or ambiguous."""
    if not (clock := _CLOCK.search(stated)):
        return day
    try:
        return parse_time(f"{day} {clock[0]}").isoformat()
    except Problem:
        return day


def _is_date(line: str) -> bool:
    return len(line) < 120 and bool(_DAY.match(line) or _MONTH.fullmatch(line))


def _text(paragraphs: Lines, foot: str = "(?!)") -> str:
    is_foot = re.compile(foot).fullmatch
    body = takewhile(lambda line: not is_foot(line), paragraphs)
    return "\n\n".join(one for one in body if not _PLACEHOLDER.fullmatch(without_links(one)))


def _filled(lines: Lines) -> list[str]:
    return [line for line in lines if line]


def _first(lines: Lines, pattern: str) -> int | None:
    return next((at for at, line in enumerate(lines) if re.fullmatch(pattern, line)), None)


# --- Nexis Uni


def _nexis(lines: Lines) -> Fields | None:
    """Headline, publication and date, then labels, "Body", the text, and labels again."""
    lines = _filled(lines)
    if "Body" not in lines:
        if any(map(_is_date, lines)):
            raise Problem("has no Body: download the full documents")
        return None
    head, body = lines[: lines.index("Body")], lines[lines.index("Body") + 1 :]
    # From the end, since the first document may follow a cover page and a list of results.
    dated = [at for at, line in enumerate(head) if at and _is_date(line)]
    if not dated:
        raise Problem("has no date in English below its publication")
    *above, source = head[: dated[-1]]
    above = [line for line in above if line != "Newstex Blogs"] or [""]  # only their distributor
    has_cover = _first(above, r"Date and Time:.*|Job Number:.*|Documents? \(\d+\)") is not None
    title = above[-1 if has_cover else 0]
    return {
        "title": title,
        "url": link[1] if (link := _LINK.search(title)) else "",
        "source": source,
        "date": head[dated[-1]],
        "text": _text(body, r"Load-Date:.*|Classification|Graphic|Notes"),
    }


# --- Lexis before Nexis Uni

_LEXIS_LABEL = re.compile(r"(BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|SOURCE|HEADLINE|BODY): ?(.*)")
_LEXIS_FOOT = r"(?:LOAD-DATE|LANGUAGE|GRAPHIC|PUBLICATION-TYPE|SUBJECT|URL|NOTES):.*|Copyright \d.*"
_LEXIS_WIDTH = 100


def _lexis(lines: Lines) -> Fields | None:
    """Publication, date and headline, then labels in capitals, the text, and labels again."""
    blocks = _filled(lines)
    if all(len(line) <= _LEXIS_WIDTH for line in lines) and "" in lines[1:-1]:
        blocks = [" ".join(block) for filled, block in groupby(lines, bool) if filled]
    labelled = [at for at, block in enumerate(blocks) if _LEXIS_LABEL.fullmatch(block)]
    if not labelled:
        return None  # the cover page
    head = blocks[: labelled[0]]
    dated = next((at for at, block in enumerate(head) if _is_date(block)), None)
    if dated is None:
        raise Problem("has no date in English below its publication")
    run = takewhile(bool, map(_LEXIS_LABEL.fullmatch, blocks[len(head) :]))
    labels = [(found[1], found[2]) for found in run if found]
    stated = dict(labels)
    return {
        "title": stated.get("HEADLINE") or "".join(head[dated + 1 :][-1:]),
        "source": "".join(head[:dated][-1:]),
        "date": head[dated],
        "text": _text([stated.get("BODY", ""), *blocks[len(head) + len(labels) :]], _LEXIS_FOOT),
    }


# --- ProQuest

_ANY_LABEL = re.compile(r"([A-Z][\w /-]{1,40}): ?(.*)")
_PROQUEST_FOOT = (
    r"(?:(?:\w+ )?[Ss]ubject|Business indexing term|Location|People|Company / organization|URL"
    r"|Classification|Identifier / keyword|Credit|Title|Publication (?:title|date)):.*"
)


def _proquest(lines: Lines) -> Fields | None:
    """The headline, then labelled lines, of which "Full text:" runs on over many."""
    lines = _filled(lines)
    start, dated = _first(lines, "Full [Tt]ext:.*"), _first(lines, "Publication date:.*")
    if start is None and dated is None:
        return None  # the cover page, or the terms of use
    if dated is None:
        raise Problem("has no Publication date: download the full text with its citation")
    if start is None or lines[start].endswith(": Not available."):
        raise Problem("has no Full text")
    end = dated if start < dated else len(lines)
    while end - 1 > start and _ANY_LABEL.fullmatch(lines[end - 1]):
        end -= 1
    end += _first(lines[end:], _PROQUEST_FOOT) or 0
    labelled = map(_ANY_LABEL.fullmatch, [*lines[:start], *lines[end:]])
    stated = {found[1]: found[2] for found in labelled if found}
    return {
        "title": stated.get("Title") or ("" if _ANY_LABEL.fullmatch(lines[0]) else lines[0]),
        "url": stated.get("URL") or stated.get("Document URL", ""),
        "source": stated.get("Publication title", "").partition(";")[0],
        "date": stated["Publication date"],
        "text": _text([lines[start].partition(":")[2], *lines[start + 1 : end]]),
    }


# --- Factiva

_FACTIVA_END = r"(?:AN[ |]+)?Document (?=[A-Za-z]*\d)[A-Za-z\d]{20,30}\|*"
_FACTIVA_CODE = re.compile(
    r"\|?(SE|HD|BY|CR|WC|PD|ET|SN|SC|ED|PG|VOL|LA|CY|LP|TD|CT|RF|ART|CO|IN|NS|RE|IPC|IPD|PUB|AN)"
    r"(?:[ |]+(.*?))?\|*"
)
_FACTIVA_TOP = 4  # a section, the headline, a subheading and a byline


def _factiva(lines: Lines) -> Fields | None:
    """Headline, length, date, publication, language and copyright, and then the text."""
    lines = _filled(lines)
    if (counted := _first(lines, r"(?:WC[ |]+)?[\d,.]+ words\|*")) is None:
        if any(map(_is_date, lines)) and "Search Summary" not in "".join(lines[:3]):
            raise Problem("has no length in words: download full articles, with Factiva in English")
        return None
    if any(line.startswith("WC") for line in lines[max(counted - 1, 0) : counted + 1]):
        return _factiva_with_codes(lines)
    above, below = lines[:counted][-_FACTIVA_TOP:], lines[counted + 1 :]
    stated = 2 if below[1:] and _CLOCK.fullmatch(below[1]) else 1
    rights = [at for at, line in enumerate(below[:12]) if re.match(r"(?i)\(?c\)|©|Copyright", line)]
    last = rights[0] if rights else _first(below[:12], "English") or stated + 1
    return {
        "title": max((line for line in above if not line.startswith("By ")), key=len, default=""),
        "source": "".join(below[stated : stated + 1]),
        "date": " ".join(below[:stated]),
        "text": _text(below[last + 1 :]),
    }


def _factiva_with_codes(lines: Lines) -> Fields:
    """ "Full article plus indexing" puts a code before each field."""
    fields: dict[str, list[str]] = {}
    code = ""
    for line in lines:
        coded = _FACTIVA_CODE.fullmatch(line)
        # In the text, "CO Mara Quill said" is prose. A code stands alone, or in a cell of its own.
        if coded and (code not in ("LP", "TD") or not coded[2] or "|" in line[:5]):
            code, line = coded[1], coded[2] or ""
        fields.setdefault(code, []).append(line.strip("|"))
    said = {code: "\n\n".join(_filled(parts)) for code, parts in fields.items()}
    return {
        "title": said.get("HD", ""),
        "source": said.get("SN", ""),
        "date": f"{said.get('PD', '')} {said.get('ET', '')}",
        "text": f"{said.get('LP', '')}\n\n{said.get('TD', '')}",
    }


_LEXIS_START = r"(?:FOCUS - )?\d+ of \d+ DOCUMENTS?"
_LAYOUTS = (
    _Layout(("End of Document", "Body"), "End of Document", _nexis),
    _Layout((_LEXIS_START,), _LEXIS_START, _lexis),
    _Layout(("Publication date:.*", "Full [Tt]ext:.*"), r"_{20,}|Document \d+ of \d+", _proquest),
    _Layout((_FACTIVA_END,), _FACTIVA_END, _factiva),
)
