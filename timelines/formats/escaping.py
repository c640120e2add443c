"""Keeps other people's text from acting as markup, a formula or a script."""

import re
from urllib.parse import quote

from ingest.rows import clean_line

_MARKDOWN = re.compile(r"[\\`*_\[\]<>&|~#$!]")
_WEB_ADDRESS = re.compile(r"https?://[^/\s]", re.IGNORECASE)


def safe_url(url: str) -> str:
    """The address, fit for a link, or nothing unless it is http or https."""
    return (
        quote(url, safe="%/:?#=&@+,;!$*~[]'", errors="replace") if _WEB_ADDRESS.match(url) else ""
    )


def markdown_text(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", clean_line(text))


def cell(text: str) -> str:
    """A spreadsheet reads a cell that starts with one of these as a formula."""
    text = clean_line(text)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
