"""Whether the search index is sure to hold every word that the name matcher sees in an article.

The two split and fold words by different rules. The index takes "🙂Quill" for one word, keeps the
"ø" that the matcher reads as "o", and on PostgreSQL stops short of the end of a very long text.
"""

import re
import unicodedata

from newstext import Article

INDEXED_CHARACTERS = 300_000
# Both read these letters without their accents, and both split words at these signs.
LETTERS = "".join(
    letter
    for letter in map(chr, range(0xC0, 0x180))
    if unicodedata.normalize("NFD", letter)[0].isascii()
)
SIGNS = "\xa0¡¢£¥§©«®°±·»¿×÷‐‑‒–—―‘’‚“”„•…′″‹›€™"

_DOUBTFUL = re.compile(f"[^\0-\x7f{LETTERS}{SIGNS}]+")


def is_plain(article: Article) -> bool:
    """A plain article has no letter but Latin ones, and no odd sign that touches a word."""
    return all(map(_is_plain, (article.title, article.text)))


def _is_plain(text: str) -> bool:
    if len(text) > INDEXED_CHARACTERS:
        return False
    return text.isascii() or not any(
        character.isalnum()
        for run in _DOUBTFUL.finditer(text)
        for character in text[max(0, run.start() - 1) : run.end() + 1]
    )
