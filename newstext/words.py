"""Words, with and without their accents."""

import hashlib
import re
import unicodedata
from functools import cache

__all__ = ["SPACED", "STOP_WORDS", "content_words", "fold", "slugify", "word_set", "words"]


def word_set(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


STOP_WORDS = word_set("""
    a about above after again against all also am among an and another any are as at be because
    been before being below between both but by can could d did do does doing down during each
    either even ever few for from further had has have having he her here hers herself him himself
    his how however i if in into is it its itself just ll lrb lsb m may me might more most mr mrs
    ms much must my myself n neither no nor not now of off on once only onto or other our ours
    ourselves out over own re rrb rsb s said same say says shall she should since so some such t
    than that the their theirs them themselves then there these they this those though through to
    too under until up upon us ve very was we were what when where whether which while who whom
    whose why will with within without would yet you your yours yourself
    aren couldn didn doesn don hadn hasn haven isn shouldn wasn weren wouldn
""")

_WORD = re.compile(r"[^\W_]+")
# Every byte but an ASCII letter or digit becomes a space.
SPACED = bytes(byte if chr(byte).isalnum() and byte < 128 else 32 for byte in range(256))
_ACCENTED = re.compile("[À-ɏḀ-ỿ]")
# Every UTF-8 byte but those that begin an accented letter: deleting them outruns the pattern.
_NO_ACCENT_BYTES = bytes(set(range(256)) - {*range(0xC3, 0xCA), 0xE1})
_STROKED = dict(zip("ØøŁłĐđıĦħ", "OoLlDdiHh", strict=True))
_LOOKALIKES = {"’": "'", "‘": "'", "\xa0": " ", "‐": "-", "‑": "-"}
_MAX_SLUG = 80


def words(text: str) -> list[str]:
    """Runs of letters and digits, in lower case."""
    text = text.lower()
    if text.isascii():  # a third of the pattern's time
        return text.encode().translate(SPACED).decode().split()
    return _WORD.findall(text)


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in STOP_WORDS]


def fold(text: str) -> str:
    """`text` without accents or typographic variants. Case and every offset are kept."""
    if text.isascii():
        return text
    for fancy, plain in _LOOKALIKES.items():
        text = text.replace(fancy, plain)
    if not text.encode(errors="replace").translate(None, _NO_ACCENT_BYTES):
        return text
    return _ACCENTED.sub(lambda letter: _base_letter(letter[0]), text)


@cache
def _base_letter(letter: str) -> str:
    base = unicodedata.normalize("NFD", letter)[0]
    return _STROKED.get(base, base)


def is_unspaced(name: str) -> bool:
    """Whether a name is in a script, such as Chinese, that puts no spaces between words."""
    return name[:1] >= "\u2e80" or "\u0e00" <= name[:1] <= "\u0eff"


def slugify(name: str) -> str:
    """An ASCII name for addresses. A hash stands in for whatever ASCII cannot spell."""
    name = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    plain = re.sub(r"['.]", "", fold(name)).replace("æ", "ae").replace("œ", "oe")
    slug = "-".join(re.findall(r"[a-z0-9]+", plain))
    lossy = re.search(r"[^\W_a-z0-9]|\w[+#]", plain)
    if slug and not lossy and len(slug) <= _MAX_SLUG:
        return slug
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:8]
    return f"{slug[: _MAX_SLUG - 9].rstrip('-') or 'name'}-{digest}"
