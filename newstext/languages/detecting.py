"""Which language a text is in."""

import re

from newstext.weights import is_known
from newstext.words import STOP_WORDS

ENGLISH = "en"
# Those that are read beside English, by their codes in ISO 639.
OTHERS = {
    "de": "German",
    "es": "Spanish",
    "fr": "French",
    "it": "Italian",
    "nl": "Dutch",
    "pt": "Portuguese",
}
NAMES = {ENGLISH: "English", **OTHERS}

_WORD = re.compile(r"[^\W\d_]+")
_OPENING, _MIDDLE = 500, 700  # characters
# More English stop words than these settle it at a glance.
_FEW, _STOP_WORDS_SHARE = 8, 0.25
# English news has over nine words in ten in our table, and the other six about half.
_KNOWN = 0.75
# By how much the identifier's best guess must lead, lest a headline pass for Frisian or Aragonese.
_LEAD_OVER_ENGLISH, _LEAD_OVER_OTHERS = 20.0, 8.0


def language_of(text: str) -> str:
    """A code of ISO 639. It is English but for evidence, so that a bare headline passes."""
    middle = max(_OPENING, len(text) // 2)
    sample = f"{text[:_OPENING]} {text[middle : middle + _MIDDLE]}"
    sample = text if len(text) <= _OPENING + _MIDDLE else sample
    return ENGLISH if _has_english_words(sample) else _identified(sample)


def _has_english_words(sample: str) -> bool:
    """Spares English news the identifier, which takes half a second and 100 MB to load."""
    tokens = sample.split()
    if sum(map(STOP_WORDS.__contains__, tokens)) > max(_FEW, _STOP_WORDS_SHARE * len(tokens)):
        return True
    found = _WORD.findall(sample.lower() if sample.isupper() else sample)
    common = [word for word in found if not word[0].isupper()]  # "De Niro" is no evidence
    unknown = [word for word in common if not is_known(word)]
    telling = sum(len(word) > 2 for word in common if word in STOP_WORDS)  # not "am" or "in"
    return len(unknown) <= min(telling, (1 - _KNOWN) * len(common))


def _identified(sample: str) -> str:
    import py3langid

    scores = dict(py3langid.rank(sample))
    best, readable = (max(among, key=scores.__getitem__) for among in (scores, OTHERS))
    if scores[best] - scores[ENGLISH] < _LEAD_OVER_ENGLISH:
        return ENGLISH
    return readable if scores[best] - scores[readable] < _LEAD_OVER_OTHERS else str(best)
