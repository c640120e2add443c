"""Text from outside, made safe to store and to show."""

import re

# Soft hyphens and the like: a reader does not see them, but they split a name in two.
WORD_BREAKS = "\xad\u200b\u2060\ufeff"
_CONTROLS = re.compile(f"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff{WORD_BREAKS}]")
# Signs of UTF-8 that was read as Windows-1252, or of that read as Latin-1. Other lines are spared
# the repair, which is slow and might mistake "café€€".
_SECOND_BYTE = "[\x80-¿ŒœŠšŸŽžƒˆ˜–-›€™]"
_GARBLED = re.compile(
    f"[Â-Åâ]{_SECOND_BYTE}|(?:[Æ-ô]{_SECOND_BYTE}{{1,3}}){{2}}|(?<!\x80)[\x91-\x97]"
)
# Those signs start with a letter of Latin-1. Deleting all other bytes outruns the pattern.
_OTHER_BYTES = bytes(set(range(256)) - {0xC2, 0xC3})
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}[A-Za-z]")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e"))


def clean_text(text: str) -> str:
    """Mend garbled letters, and remove what no database or terminal should get, such as NULs."""
    text = ungarbled(text)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    return _CONTROLS.sub("", text).strip()


def ungarbled(text: str) -> str:
    """Makes "José" of "JosÃ©", whoever took the text for another encoding."""
    is_plain = text.isascii() or not text.encode(errors="replace").translate(None, _OTHER_BYTES)
    if is_plain or not _GARBLED.search(text):
        return text
    from ftfy import fix_encoding

    return "\n".join(
        fix_encoding(line) if _GARBLED.search(line) else line for line in text.split("\n")
    )


def clean_line(text: str) -> str:
    return " ".join(clean_text(text).translate(_INVISIBLE).split())
