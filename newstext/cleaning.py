"""Text from outside, made safe to store and to show."""

import re

# Soft hyphens and the like: a reader does not see them, but they split a name in two.
WORD_BREAKS = "\xad\u200b\u2060\ufeff"
_CONTROLS = re.compile(f"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff{WORD_BREAKS}]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}[A-Za-z]")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e"))


def clean_text(text: str) -> str:
    """Remove what no database or terminal should get: NULs, controls and lone surrogates."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    return _CONTROLS.sub("", text).strip()


def clean_line(text: str) -> str:
    return " ".join(clean_text(text).translate(_INVISIBLE).split())
