"""Sentences in the other languages, by the rules and abbreviations of Moses (Koehn, 2005)."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate, groupby, pairwise

from newstext.sentences import Sentence, split_sentences

_TOKEN = re.compile(r"\S+")
_SHORT_WORD = re.compile(r"\b[a-z]{2,4}\.(?= )")
_AS_IN_ENGLISH = str.maketrans("«»„“”", '"""""')
_FROM_GERMAN = str.maketrans("„“", "«»")


def split_in(language: str, text: str, title: str = "") -> list[Sentence]:
    """Paragraphs and furniture are told as in English, since they go mostly by shape."""
    rough = split_sentences(text.translate(_AS_IN_ENGLISH), title.translate(_AS_IN_ENGLISH))
    sentences = []
    for (paragraph, furniture), group in groupby(rough, lambda one: (one.paragraph, one.furniture)):
        pieces = list(group)
        whole = pieces[0].start, pieces[-1].end
        for start, end in [whole] if furniture else _spans(language, text, *whole):
            sentences.append(Sentence(start, end, text[start:end], paragraph, furniture))
    return sentences


def _spans(language: str, text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The splitter breaks only at spaces, so counting tokens leads back to offsets."""
    tokens = list(_TOKEN.finditer(text, start, end))
    line = " ".join(token[0] for token in tokens)
    line = line.translate(_FROM_GERMAN) if "„" in line else line
    # The lists have "Dott.", but a title is as often written "dott.".
    readings = {line, _SHORT_WORD.sub(lambda word: word[0].title(), line)}
    ends = (accumulate(len(one.split()) for one in _splitter(language)(way)) for way in readings)
    for first, last in pairwise([0, *sorted(set.intersection(*map(set, ends)))]):
        yield tokens[first].start(), tokens[last - 1].end()


@cache
def _splitter(language: str) -> Callable[[str], list[str]]:
    from sentence_splitter import SentenceSplitter

    split: Callable[[str], list[str]] = SentenceSplitter(language).split
    return split
