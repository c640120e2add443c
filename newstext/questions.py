"""What is asked in a plain question: its telling words, and whether it is about the present."""

import re

from newstext.words import STOP_WORDS, words

_ASKS = re.compile(r"(?:[Ww]h(?:o|om|ose|at|en|ere|ich|y)|[Hh]ow)(?:['’]s)?\s+\S+\s+\S")
_PIECE = re.compile(r"""-?["“][^"”]*["”]?|\S+""")
_MEASURE = re.compile(r"\bhow (?:many|much|long|big|large|old|far|often|high)\b", re.IGNORECASE)
_PRESENT = re.compile(
    r"\b(?:now|today|still|current(?:ly)?|latest|newest|most recent|recently|lately|so far|these"
    r" days|at (?:present|the moment))\b"
)
_STANDS = re.compile(r"^(where do.*) stand\b(?! trial)", re.IGNORECASE)


def is_question(typed: str) -> bool:
    typed = typed.strip()
    return bool(_ASKS.match(typed)) or (typed.endswith("?") and len(typed.split()) > 2)


def without_question(typed: str) -> str:
    """The telling words of a question, and any other text as it is."""
    return (is_question(typed) and telling_words(typed).rstrip("?")) or typed


def telling_words(question: str) -> str:
    """Without the words that only make it a question. Phrases, OR and -word stay."""
    pieces = _PIECE.findall(_PRESENT.sub("", _MEASURE.sub("how", _STANDS.sub(r"\1", question))))
    return " ".join(piece for place, piece in enumerate(pieces) if _tells(piece, place))


def is_about_now(question: str) -> bool:
    return bool(_PRESENT.search(question) or _STANDS.match(question))


def asks_for_number(question: str) -> bool:
    return bool(_MEASURE.search(question))


def _tells(piece: str, place: int) -> bool:
    """Capitals make a name of "May" and "US"."""
    bare = piece.strip("?!.,;:")
    is_name = len(bare) > 1 and (bare.isupper() or (place > 0 and bare[0].isupper()))
    is_syntax = bare == "or" or piece[0] in '-"“'
    return is_name or is_syntax or not STOP_WORDS.issuperset(words(bare))
