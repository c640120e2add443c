"""Names that are matched as they are written: organizations, topics and nicknames."""

import re
from collections.abc import Iterator
from functools import cached_property

from newstext.mentions.given_names import GIVEN_NAMES
from newstext.mentions.name_words import BYSTANDERS, EVERYDAY_NAMES, PARTICLES, THINGS
from newstext.mentions.searchable import Searchable
from newstext.spelling import plainly
from newstext.weights import is_known
from newstext.words import is_unspaced, words

_GAP = r"(?:[^\w\n]{1,3}|[^\w\n]{0,2}\n[ \t]{0,3})"
_LEGAL_FORM = re.compile(
    r",? (?:inc|corp|corporation|co|ltd|llc|plc|ag|gmbh)\b(?:\.(?= ?[a-z,'(]))?"
)
_NEXT_NAME = re.compile(r" ([A-Z][a-z]+)")
_LAST_NAME = re.compile(r"(?<![\w.])([A-Z][a-z]+) $")
_NATURAL_FEATURES = THINGS & {"river", "rainforest", "county", "valley", "street", "island"}


class Phrase:
    """One way to write a name. Accents, punctuation and "&" for "and" may vary."""

    def __init__(self, written: str, any_case: bool) -> None:
        self.written = plainly(written).text.strip()
        letters = self.written.replace(".", "")
        self.is_acronym = letters.isupper() and letters.isalpha() and 1 < len(letters) < 7
        self.words = [letters.lower()] if self.is_acronym else words(self.written)
        self.is_unspaced = bool(self.words) and is_unspaced(self.words[0])
        # "WHO" is not "who", even as a topic.
        self._any_case = self.written.islower() or (any_case and not self.is_acronym)

    def find(self, text: Searchable) -> list[tuple[int, int]]:
        spans = [span for span in self._spelt_alike(text.lower) if self._has_case(text, *span)]
        if (
            spans
            and not self._any_case
            and self.words[0] in EVERYDAY_NAMES
            and len(self.words) == 1
        ):
            spans = _without_other_senses(text, spans)
        if self._any_case:
            return spans
        return [(start, _past_legal_form(text, end)) for start, end in spans]

    def _spelt_alike(self, lower: str) -> Iterator[tuple[int, int]]:
        for pattern in self._patterns:
            for match in pattern.finditer(lower):
                start = match.start()
                if not lower[start - 1 : start].isalnum() or self.is_unspaced:
                    yield match.span()

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        """Each starts with a literal, which the engine finds far faster than a boundary."""
        if not self.words:
            return []
        if self.is_unspaced:
            return [re.compile(re.escape(self.written.lower()))]
        if self.is_acronym:
            dotted = r"\.".join(self.words[0])
            return [re.compile(rf"{self.words[0]}\b"), re.compile(rf"{dotted}\b\.?")]
        pattern = self.words[0]
        for word in self.words[1:]:
            if word != "and":
                pattern += rf"{_GAP}(?:and )?{word}" if self._is_pair else _GAP + word
        signs = re.search(r"[+#]*$", self.written[-3:])
        return [re.compile(pattern + re.escape(signs[0] if signs else "") + r"(?![^\W_])")]

    @property
    def _is_pair(self) -> bool:
        return "&" in self.written or "and" in self.words

    def _has_case(self, text: Searchable, start: int, end: int) -> bool:
        found = text.cased[start:end]
        if self._any_case or found == self.written:
            return True
        if self.is_acronym:
            # British papers write "Nato", but a sentence may open with "Aids".
            may_be_word = text.opens_sentence(start) and is_known(self.words[0])
            spoken = len(self.words[0]) > 3 and found.istitle() and not may_be_word
            return found.isupper() or spoken
        small = {word.lower() for word in self.written.split() if not word[0].isupper()}
        lowered = {word for word in found.split() if word.islower()}
        return not found.islower() and lowered <= small | BYSTANDERS | PARTICLES


def _past_legal_form(text: Searchable, end: int) -> int:
    legal = _LEGAL_FORM.match(text.lower, end)
    return legal.end() if legal and not text.lower.startswith("-", legal.end()) else end


def _without_other_senses(text: Searchable, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Drops "Fiona Apple", "the Big Apple", "Amazon River" and "Apple growers ... apples"."""
    kept: list[tuple[int, int]] = []
    is_company = any(_past_legal_form(text, end) > end for _, end in spans)
    for start, end in spans:
        before = _LAST_NAME.search(text.cased, max(0, start - 20), start)
        after = _NEXT_NAME.match(text.cased, end)
        if before and before[1].lower() in GIVEN_NAMES:
            if not kept and not is_company:
                return []
        elif before and start < text.title_start and not text.opens_sentence(before.start()):
            if before[1].lower() in BYSTANDERS:
                kept.append((start, end))
        elif not (after and after[1].lower() in _NATURAL_FEATURES):
            kept.append((start, end))
    word = text.lower[slice(*spans[0])]
    if text.lower.startswith(" rainforest", spans[0][1]):
        return []
    if all(text.opens_sentence(start) or start >= text.title_start for start, _ in kept):
        is_plain_word = re.search(rf" {word}s?\b", text.cased)
        return [] if is_plain_word and len(kept) < 3 else kept
    return kept
