"""The two ways to spell a text in plain letters, in which names and words are compared.

"Brückhaus" is "Bruckhaus" to a newspaper that drops accents, and "Brueckhaus" to a passport. Two
words are the same if they agree in either way, so "Bauer" and "Baur" stay apart.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

from anyascii import anyascii

from newstext.words import fold

# As in the machine-readable lines of a passport (ICAO Doc 9303), and "dj" as registers have it.
_DIGRAPHS = {"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe", "đ": "dj"}

_LATIN = map(chr, (*range(0xC0, 0x250), *range(0x1E00, 0x1F00), *range(0xFB00, 0xFB07)))
# Letters such as "ł" and "ß", which are no plain letter with an accent, and accents set apart.
_ODD = "\u0300-\u036f" + "".join(
    letter
    for letter in _LATIN
    if letter.isalpha() and not unicodedata.normalize("NFD", letter)[0].isascii()
)
_GREEK_AND_CYRILLIC = "\u0386-\u052f"
_NOT_PLAIN = re.compile(f"[{_ODD}]")
_NOT_IN_REGISTERS = re.compile(
    f"[{_ODD}{''.join(_DIGRAPHS)}{''.join(_DIGRAPHS).upper()}{_GREEK_AND_CYRILLIC}'’]"
    r"(?:(?<!['’])|(?<=\b[OD].)(?=[A-Z]))"  # of apostrophes, only that of "O'Dea"
)
_PREFIXES = ("O'", "O’", "D'", "D’")
# Every UTF-8 byte but those that begin one of these letters: deleting them outruns the patterns.
_OTHER_BYTES = bytes(set(range(256)) - {*range(0xC3, 0xD5), 0xE1, 0xEF})


class Spelt(NamedTuple):
    """A text in plain letters. After each of `ends`, the original is `shifts` further on."""

    text: str
    ends: Sequence[int] = ()
    shifts: Sequence[int] = ()

    def original(self, offset: int) -> int:
        passed = bisect_right(self.ends, offset)
        return offset + self.shifts[passed - 1] if passed else offset


Spell = Callable[[str], Spelt]


def plainly(text: str) -> Spelt:
    """Without accents, and with "ss" for "ß", "l" for "ł" and the like."""
    return (
        _respelt(text, _NOT_PLAIN, anyascii) if _has_letters_to_respell(text) else Spelt(fold(text))
    )


def as_in_registers(text: str) -> Spelt:
    """The same, but with "ue" for "ü", "ODea" for "O'Dea", and Greek and Cyrillic in Latin."""
    if may_be_respelt(text):
        return _respelt(text, _NOT_IN_REGISTERS, _register_letters)
    return Spelt(fold(text))


WAYS: tuple[Spell, ...] = (plainly, as_in_registers)


def spelt_ways(text: str) -> list[Spelt]:
    """The text in plain letters, and as registers have it if that differs."""
    plain = plainly(text)
    other = as_in_registers(text) if may_be_respelt(text) else plain
    return [plain] if other.text == plain.text else [plain, other]


def spellings(text: str) -> list[str]:
    return [spelt.text for spelt in spelt_ways(text)]


def may_be_respelt(text: str) -> bool:
    """False for most English news, which is the same either way."""
    return _has_letters_to_respell(text) or any(prefix in text for prefix in _PREFIXES)


def _has_letters_to_respell(text: str) -> bool:
    return not text.isascii() and bool(text.encode(errors="replace").translate(None, _OTHER_BYTES))


def _register_letters(letter: str) -> str:
    if digraph := _DIGRAPHS.get(letter.lower()):
        return digraph if letter.islower() else digraph.title()
    return anyascii(letter).strip("'")


def _respelt(text: str, letters: re.Pattern[str], replacement: Callable[[str], str]) -> Spelt:
    ends: list[int] = []
    shifts: list[int] = []

    def replace(letter: re.Match[str]) -> str:
        written, at = replacement(letter[0]), letter.start()
        if letter[0].isupper() and text[max(0, at - 1) : at + 2].isupper():
            written = written.upper()
        shifts.append((shifts[-1] if shifts else 0) + 1 - len(written))
        ends.append(letter.end() - shifts[-1])
        return written

    return Spelt(fold(letters.sub(replace, text)), ends, shifts)
