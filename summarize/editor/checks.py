"""Whether a sentence says only what its excerpts do, as far as code can tell."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from newstext.mentions.given_names import GIVEN_NAMES
from newstext.spelling import plainly
from newstext.words import STOP_WORDS, word_set, words
from summarize.english import lexicon
from summarize.english.terms import terms
from summarize.english.wording import tidy

FEWEST_WORDS, MOST_WORDS = 3, 60
# With more than this share of its words from elsewhere, a sentence is no paraphrase.
STRAY = 0.4

_COUNTING = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
_NUMBER_WORDS = {word: str(value) for value, word in enumerate(_COUNTING.split())}
_NUMBER_WORDS |= {
    word: f"{tens}0"
    for tens, word in enumerate(
        ["thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 3
    )
}
_SCALES = {
    word: word for word in ("dozen", "hundred", "thousand", "million", "billion", "trillion")
}
_SHORT_SCALES = {"k": "thousand", "m": "million", "mln": "million", "b": "billion", "t": "trillion"}
_SHORT_SCALES |= {"bn": "billion", "bln": "billion", "tn": "trillion"}
_FIGURE = re.compile(r"(\d+(?:[.,]\d+)*) ?([a-z]*)", re.IGNORECASE)
_CURRENCY = re.compile("[$£€¥]")
_CAPITALISED = re.compile(r"\b[A-Z][A-Za-z]*")
_CAPITALISED_RUN = re.compile(r"\b[A-Z][a-z]+(?: [A-Z][a-z]+)+")
_DENIES_OTHERWISE = re.compile(r"\b(?:without|rather than|instead of|lack|declin|refus|fail)")
_INITIALS = re.compile(r"\b[A-Z]\.(?: ?[A-Z]\.)+")
_NOT_PROSE = re.compile(r"https?:|www\.|[<>{}\[\]`|\\\x00-\x1f]")
_ATTRIBUTING = lexicon.REPORTING | word_set(
    "accused accuses accusing accusation accusations allegation allegations allege alleging "
    "suspected suspicion charged charges charging saying claim claiming"
)


class Finding(NamedTuple):
    """A `fault` forbids the sentence. With `doubt`, only a second reading can allow it."""

    fault: str = ""
    doubt: bool = False


def inspect(
    text: str, cited: Sequence[str], known: Sequence[str] = (), *, english: bool = True
) -> Finding:
    """`known` has what it may name though `cited` does not, such as the subject in full.

    Unless the sentence and all that it cites are in `english`, little can be compared.
    """
    text, cited = plainly(text).text, [plainly(one).text for one in cited]
    if not FEWEST_WORDS <= len(text.split()) <= MOST_WORDS or _NOT_PROSE.search(text):
        return Finding("is not a plain sentence")
    given = " ".join(plainly(one).text for one in known)
    everything = " ".join([*cited, given])
    if name := _unknown_name(text, everything, english):
        return Finding(f"has a name that its excerpts lack: {name}")
    if number := _unknown_number(text, everything, english):
        return Finding(f"has a figure that its excerpts lack: {number}")
    if not english:
        return Finding(doubt=True)
    name_terms = set(terms(given))
    own = [term for term in terms(text) if term not in name_terms]
    if len(set(own) - set(terms(everything))) > max(2, STRAY * len(set(own))):
        return Finding("strays from its excerpts")
    if _loses_a_denial(text, cited):
        return Finding("differs from its excerpts in a denial")
    return Finding(doubt=not any(_is_cut_from(text, one, name_terms) for one in cited))


def _unknown_name(text: str, everything: str, english: bool) -> str:
    text, everything = (
        _INITIALS.sub(lambda m: "".join(words(m[0])).upper(), t) for t in (text, everything)
    )
    written, stems = set(words(everything)), set(terms(everything))
    initials = "".join(word[0] for word in _CAPITALISED.findall(everything))
    for run in _CAPITALISED_RUN.findall(text):  # "United States", where they have "US"
        if re.search(rf"\b{''.join(word[0] for word in run.split())}\b", everything):
            written.update(words(run))
    previous = None
    for found in _CAPITALISED.finditer(text):
        word, lower = found[0], found[0].lower()
        is_surname = bool(
            previous and previous.end() + 1 == found.start() and previous[0].lower() in GIVEN_NAMES
        )
        previous = found
        # Places and offices are translated, and German gives every noun a capital.
        if lower in written or lower in STOP_WORDS or not (english or is_surname):
            continue
        is_plain_opening = not found.start() and word.endswith(("s", "ly"))  # "Prosecutors"
        is_short_form = word.isupper() and word in initials
        is_form = stems.issuperset(terms(lower)) or any(_are_forms(lower, one) for one in written)
        if not (is_plain_opening or is_short_form or is_form):
            return word
    return ""


def _are_forms(word: str, other: str) -> bool:
    """As "Sen" and "Senator" are, or "Canada" and "Canadian"."""
    short, long = sorted((word, other), key=len)
    root = short[:-1] if len(short) > 5 else short
    return len(root) >= 3 and short not in STOP_WORDS and long.startswith(root)


def _unknown_number(text: str, everything: str, english: bool) -> str:
    """Another language spells its small numbers, and its large ones, in words that are not read."""
    ours, theirs = _numbers(text, english), _numbers(everything, english)
    unknown = ours - theirs - {"1"}
    if not english:
        return min((one for one in unknown if len(one) > 2), default="")
    currencies = set(_CURRENCY.findall(everything))
    return min(
        unknown | (set(_CURRENCY.findall(text)) - currencies if currencies else set()), default=""
    )


def _numbers(text: str, english: bool) -> set[str]:
    """Each figure by its digits, by itself and with its scale."""
    if not english:
        return {re.sub(r"\D", "", figure) for figure, _ in _FIGURE.findall(text)}
    text = re.sub(r"[A-Za-z]+", lambda word: _NUMBER_WORDS.get(word[0].lower(), word[0]), text)
    found = {word.removesuffix("s") for word in words(text)} & _SCALES.keys()
    for figure, after in _FIGURE.findall(text.replace("-", " ")):
        found.add(digits := figure.replace(",", "").removesuffix(".0"))
        if scale := (_SCALES | _SHORT_SCALES).get(after.lower()):
            found |= {scale, f"{digits} {scale}"}
    return found


def _loses_a_denial(text: str, cited: Sequence[str]) -> bool:
    """Whether it affirms what they only deny. A denial in other words is for the second reading."""
    if any(one.search(text) for one in (lexicon.NEGATION, _DENIES_OTHERWISE, lexicon.DENIAL)):
        return False
    whole = " ".join(cited)
    denied = set(terms(" ".join(lexicon.NEGATED.findall(whole))))
    return bool(denied.intersection(terms(text)).difference(terms(lexicon.NEGATED.sub("", whole))))


def _is_cut_from(text: str, excerpt: str, name_terms: set[str]) -> bool:
    """Whether it is one stretch of the excerpt from its start, and nothing qualifies it there."""
    if _qualifiers(text) != _qualifiers(excerpt):
        return False
    ours, theirs = (_outline(one, name_terms) for one in (text, tidy(excerpt)))
    return theirs[: len(ours)] == ours


def _outline(text: str, name_terms: set[str]) -> list[str]:
    """Its terms in order, with one mark wherever the subject is named, however fully."""
    marked = ["@" if term in name_terms else term for term in terms(text)]
    return [term for place, term in enumerate(marked) if marked[place - 1 : place] != [term]]


def _qualifiers(text: str) -> set[str]:
    patterns = (lexicon.NEGATION, lexicon.HEDGE, lexicon.DENIAL)
    found = {one.lower() for pattern in patterns for one in pattern.findall(text)}
    return found | (_ATTRIBUTING | lexicon.MODALS).intersection(words(text))
