"""What a reader types into a search box: words, "phrases", OR and -word. Any text is a query."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise, product
from typing import NamedTuple, Self

from newstext.languages.detecting import OTHERS, language_of
from newstext.languages.stems import marked_stem
from newstext.questions import without_question
from newstext.spelling import as_in_registers, plainly, spelt_ways
from newstext.words import words

SNIPPET = 240

Span = tuple[int, int]

_PART = re.compile(r'(?<!\S)(-?)"([^"]*)"?|(-?)([^\s"]+)|"([^"]*)"?')
_QUOTES = str.maketrans("“”„«»−–‐‑‘’", '"""""----' + "''")
_POSSESSIVE = re.compile(r"(?<=\w)'s\b", re.IGNORECASE)
_SINGLE_QUOTED = re.compile(r"(?<![^\s-])'([^']+ [^']+)'(?!\w)")
_WORD = re.compile(r"[^\W_]+")
_SPACE = re.compile(r"\s")


@lru_cache(50_000)
def stem(word: str) -> str:
    """Porter's, which both stores use."""
    from snowballstemmer.porter_stemmer import PorterStemmer

    return str(PorterStemmer().stemWord(word)) if len(word) > 2 else word


def opening(word: str) -> str:
    """The letters with which all forms of a word begin: "compan" for "companies"."""
    root = stem(word)
    return root[:-1] if len(root) > 2 and root[-1] in "eiy" else root


@dataclass(frozen=True)
class Term:
    """A word, or several that must follow each other. They are in lower case and plain letters.

    `typed` has them as they were typed, if they are to be found in other spellings too.
    """

    words: tuple[str, ...]
    typed: str = ""

    @classmethod
    def of(cls, text: str) -> Self:
        typed = unicodedata.normalize("NFC", text)
        return cls(tuple(words(plainly(typed).text)), typed)

    def __str__(self) -> str:
        return " ".join(self.words)

    @cached_property
    def spellings(self) -> list["Term"]:
        """ "Brückhaus" is looked for as "bruckhaus" and as "brueckhaus"."""
        other = tuple(words(as_in_registers(self.typed).text))
        return [Term(spelt) for spelt in dict.fromkeys([self.words, other]) if spelt]

    @cached_property
    def foreign_stems(self) -> list[str]:
        """Of a single word, its marked stem in each of the other languages."""
        typed = words(self.typed)
        return [marked_stem(language, typed[0]) for language in OTHERS if len(typed) == 1]

    def find(self, text: str) -> Iterator[Span]:
        """In no order, and a span may come twice."""
        for spelt, spelling in product(spelt_ways(text), self.spellings):
            for start, end in spelling._find_forms(spelt.text):
                yield spelt.original(start), spelt.original(end)
        if self.foreign_stems and (language := language_of(text)) in OTHERS:
            for word in _WORD.finditer(text):
                if marked_stem(language, word[0].lower()) in self.foreign_stems:
                    yield word.span()

    def _find_forms(self, plain: str) -> Iterator[Span]:
        stems = list(map(stem, self.words))
        for found in self._pattern.finditer(plain):
            if list(map(stem, words(found[1]))) == stems:
                yield found.span(1)

    def is_in(self, text: str) -> bool:
        return next(self.find(text), None) is not None

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        forms = r"[\W_]+".join(rf"{re.escape(opening(word))}[^\W_]*" for word in self.words)
        return re.compile(rf"(?<![^\W_])(?=({forms}))", re.IGNORECASE)


class Snippet(NamedTuple):
    """A stretch of a text, and the spans in it that a query found."""

    text: str
    marks: list[Span]

    def pieces(self) -> list[tuple[str, bool]]:
        """The text in order, each piece with whether it is marked."""
        cuts = [0, *(cut for span in self.marks for cut in span), len(self.text)]
        parts = (self.text[start:end] for start, end in pairwise(cuts))
        return [(part, bool(place % 2)) for place, part in enumerate(parts) if part]


@dataclass(frozen=True)
class Query:
    """A text must have a term of each group in `wanted`, and none of `unwanted`."""

    wanted: tuple[tuple[Term, ...], ...] = ()
    unwanted: tuple[Term, ...] = ()

    @classmethod
    def parse(cls, typed: str) -> Self:
        """OR joins its two neighbours, so `a b OR c` needs a, and one of b and c.

        A question stands for its telling words.
        """
        typed = without_question(typed)
        typed = _SINGLE_QUOTED.sub(r'"\1"', typed.translate(_QUOTES))
        groups: list[list[Term]] = []
        unwanted, joining, negating = [], False, False
        for minus, phrase, dash, word, glued in _PART.findall(typed):
            if word in ("OR", "or", "|", "AND", "NOT") and not dash and typed.strip() != word:
                joining, negating = word in ("OR", "or", "|"), word == "NOT"
                continue
            term = Term.of(phrase or glued or _POSSESSIVE.sub("", word))
            if not term.words:
                continue
            if minus or (dash and not word.startswith("-")) or negating:
                unwanted.append(term)
            elif joining and groups:
                groups[-1].append(term)
            else:
                groups.append([term])
            joining = negating = False
        distinct = dict.fromkeys(tuple(dict.fromkeys(group)) for group in groups)
        return cls(tuple(distinct), tuple(dict.fromkeys(unwanted)))

    def __bool__(self) -> bool:
        return bool(self.wanted or self.unwanted)

    def __and__(self, other: "Query") -> "Query":
        return Query(self.wanted + other.wanted, self.unwanted + other.unwanted)

    @property
    def terms(self) -> list[Term]:
        return [term for group in self.wanted for term in group]

    def has_wanted(self, text: str) -> bool:
        return all(any(term.is_in(text) for term in group) for group in self.wanted)

    def matches(self, text: str) -> bool:
        return self.has_wanted(text) and not any(term.is_in(text) for term in self.unwanted)

    def marked(self, text: str) -> Snippet:
        return Snippet(text, _joined(span for term in self.terms for span in term.find(text)))

    def snippet(self, text: str) -> Snippet:
        """The first stretch of the text that has the most of the terms."""
        hits = sorted({(span, n) for n, term in enumerate(self.terms) for span in term.find(text)})
        start, most = 0, 0
        for index, ((first, _), _) in enumerate(hits):
            near = hits[index : index + SNIPPET // 4]
            if (count := len({t for span, t in near if span[1] <= first + SNIPPET * 0.7})) > most:
                start, most = first, count
        start = _word_start(text, start - SNIPPET // 4) if start > SNIPPET // 4 else 0
        end = _word_start(text, start + SNIPPET)
        shown = " ".join(text[start:end].split())
        return self.marked("…" * (start > 0) + shown + "…" * (end < len(text)))


def _word_start(text: str, offset: int) -> int:
    space = _SPACE.search(text, offset, offset + 30)
    return space.end() if space else offset


def _joined(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined
