"""Keeps other people's text from acting as markup, a formula or a script."""

import re
from urllib.parse import quote

from newstext.cleaning import clean_line

_MARKDOWN = re.compile(r"[\\`*_\[\]<>&|~#$!]")
# In much of the world a spreadsheet splits on semicolons, so a cell may also begin after one.
_FORMULA = re.compile(r'(^|;[ "]*)([=+@-])')
_WEB_ADDRESS = re.compile(r"https?://[^/\s]", re.IGNORECASE)


def safe_url(url: str) -> str:
    """The address, fit for a link, or nothing unless it is http or https."""
    return (
        quote(url, safe="%/:?#=&@+,;!$*~[]'", errors="replace") if _WEB_ADDRESS.match(url) else ""
    )


def markdown_text(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", clean_line(text))


def cell(text: str) -> str:
    """Text for CSV, with an apostrophe wherever a spreadsheet would begin a formula."""
    return _FORMULA.sub(r"\1'\2", clean_line(text))


def address_cell(addresses: str) -> str:
    """An apostrophe would break an address, so the sign is percent-encoded instead."""
    return _FORMULA.sub(lambda found: f"{found[1]}%{ord(found[2]):02X}", addresses)
