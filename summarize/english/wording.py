"""Edits that need no parse: cutting spans, and mending the text around the cuts."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from summarize.english import lexicon

_QUOTATION = re.compile(
    r"“[^“”]*”|\"[^\"]*\"|‘(?<!\w.)(?:[^‘’]|’(?=\w))*’|'(?<!\w.)(?:[^']|'(?=\w))*'"
)
# Tickers, parties and acronyms. Brackets that hold plain words are part of what is said.
_BRACKETS = re.compile(r" ?\((?![a-z]+\b(?![.:]))[^()]*\)")
_TOKENIZED = re.compile(r" [.,]( |$)| 's\b")
_FUNCTION_WORD = r"(?:a|an|the|and|but|who|which|including|was|is|has|had|said|with|as|that|it)\b"
_UNTOKENIZE = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"-L[RS]B-", "("),
        (r"-R[RS]B-", ")"),
        (r"\\/", "/"),
        (r"``|''", '"'),
        (r'" ([^"]*?) ?"', r'"\1"'),
        (r"` ([^`']*) '(?!\w)", r"'\1'"),
        (r" (?=n['’]t\b|['’](?:s|re|ve|ll|d|m)\b|[,.;:!?%)](?!\w))|(?<=[($£]) |(?<=s) (?=' )", ""),
        (rf"(?<=\w) - (?!{_FUNCTION_WORD})(?=\w)", "-"),
    ]
]
_MENDS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r" {2,}", " "),
        (r" (?=[,;:]|\.(?![\w.]| \.))", ""),
        (r",{2,}", ","),
        (r"^[ ,;:—–-]+", ""),
        (r"[ ,;:—–-]+(\.?)$", r"\1"),
        (r",([”\"’'])\.?$", r".\1"),
        (r"(?<!\.)\.\.$", "."),
        (r"([.!?][”\"])\.$", r"\1"),
    ]
]
_ENDED = re.compile(r"[.!?][”\"’']*$")


class Cut(NamedTuple):
    """A span of text, and what takes its place."""

    start: int
    end: int
    replacement: str = ""


def tidy(sentence: str, names: Collection[str] = ()) -> str:
    """A sentence without its dateline, its brackets and its ties to the sentence before.

    An opening that holds one of `names` is no dateline.
    """
    text = " ".join(sentence.split())
    if _TOKENIZED.search(text):
        for pattern, replacement in _UNTOKENIZE:
            text = pattern.sub(replacement, text)
    if headlines := list(lexicon.RUN_ON.finditer(unquoted(text))):
        text = text[headlines[-1].end() :]
    for opening in (*lexicon.PREAMBLES, lexicon.CONNECTIVE):
        if (found := opening.match(text)) and not any(name in found[0] for name in names):
            text = text[found.end() :]
    cuts = [
        Cut(*found.span())
        for pattern in (_BRACKETS, lexicon.PARTY_TAG, lexicon.ASIDE)
        for found in pattern.finditer(text)
        if not lexicon.HEDGE.search(found[0]) and not lexicon.DENIAL.search(found[0])
    ]
    return apply_cuts(text, outside_quotations(text, cuts))


def apply_cuts(text: str, cuts: Iterable[Cut]) -> str:
    """The rest of the text as a sentence. Cuts may overlap."""
    pieces, position = [], 0
    for cut in sorted(cuts, key=lambda cut: (cut.start, -cut.end)):
        if cut.start >= position:
            pieces += [text[position : cut.start], cut.replacement]
        position = max(position, cut.end)
    rest = "".join([*pieces, text[position:]])
    for pattern, replacement in _MENDS:
        rest = pattern.sub(replacement, rest)
    # A name such as "eBay" keeps its small letter.
    if rest[:2].islower():
        rest = rest[0].upper() + rest[1:]
    return rest if _ENDED.search(rest) else rest + "."


def outside_quotations(text: str, cuts: Iterable[Cut]) -> list[Cut]:
    """The cuts that leave each quotation whole, or take all of it."""
    quotations = [found.span() for found in _QUOTATION.finditer(text)]
    return [
        cut
        for cut in cuts
        if not any(start < edge < end for start, end in quotations for edge in cut[:2])
    ]


def unquoted(text: str) -> str:
    """The text with each quotation blanked out, at the same length."""
    return _QUOTATION.sub(lambda found: "~" * len(found[0]), text)
