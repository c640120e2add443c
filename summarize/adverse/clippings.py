"""Every sentence of an article that speaks of a subject, dated or not.

This runs for every pair of article and subject, so it tags and parses nothing.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from newstext import Document, Entity
from newstext.mentions.capitalised import find_names
from newstext.mentions.given_names import gender_of
from summarize.english.headlines import in_sentence_case
from summarize.events.dating import HEADLINE
from summarize.timeline import Source

Span = tuple[int, int]

# Models read this name in the subject's place, so that they can hold no name against anybody.
STAND_IN = "Morgan"
LONGEST = 700  # characters
# So many sentences in a row may go on about the subject without its name.
CARRIED = 2

_PRONOUNS = {
    "male": re.compile(r"\b(?:[Hh]e|[Hh]is|him)\b"),
    "female": re.compile(r"\b(?:[Ss]he|Her)\b"),
    "": re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]is|Her|him)\b"),
}
_BODY = re.compile(r"^Its?\b|\b[Tt]he (?:company|firm|group|bank|business|charity)\b")
_QUOTATION = re.compile('[“”"]')
_POSSESSIVE = ("his", "her", "its")


@dataclass(frozen=True)
class Clipping:
    """A sentence or headline, with the spans that stand for the subject.

    If those are pronouns, its source's sentence begins further back, with one that has the name.
    `is_sure` is false then, and wherever else somebody else may be meant. `day` is that of
    publication, or None if that is a guess. `introduction` is its article's first naming sentence.
    """

    text: str
    spans: tuple[Span, ...]
    source: Source
    article: str
    day: date | None
    position: int
    is_sure: bool = True
    introduction: str = ""

    @cached_property
    def quotation(self) -> str:
        return " ".join(self.source.sentence.split())

    @property
    def is_carried(self) -> bool:
        """Whether a pronoun stands for the subject."""
        return len(self.source.sentence) > len(self.text)

    @cached_property
    def masked(self) -> str:
        return mask(self.text, self.spans)


def mask(text: str, spans: Iterable[Span]) -> str:
    parts, done = [], 0
    for start, end in spans:
        owns = text[start:end].lower() in _POSSESSIVE
        parts += [text[done:start].replace(STAND_IN, "Taylor"), STAND_IN + "'s" * owns]
        done = end
    masked = "".join([*parts, text[done:].replace(STAND_IN, "Taylor")])
    return " ".join(masked.replace("’", "'").split())


def read_clippings(document: Document, entity: Entity) -> list[Clipping]:
    """A name that the matcher gives to a son, or passes over in a caption, is read as unsure."""
    clippings = list(_of_article(document, entity))
    if not clippings and entity.kind == "person":
        junior = replace(entity, name=f"{entity.name} Jr.", aliases=())
        clippings = [replace(one, is_sure=False) for one in _of_article(document, junior)]
    if clippings or not (entity.required or entity.excluded):
        clippings += _of_furniture(document, entity)
    first = next((one.quotation for one in clippings if one.quotation != one.source.title), "")
    return [replace(one, introduction=first) for one in clippings]


def _of_article(document: Document, entity: Entity) -> Iterator[Clipping]:
    article, sentences = document.article, document.sentences
    if titled := tuple(document.title_mentions(entity)):
        text = in_sentence_case(article.title, article.text.replace(article.title, ""), titled)
        yield from _clip(document, HEADLINE, text, titled, article.title)
    named: defaultdict[int, list[Span]] = defaultdict(list)
    for mention in document.mentions(entity):
        offset = sentences[mention.sentence].start
        named[mention.sentence].append((mention.start - offset, mention.end - offset))
    gender = gender_of(entity.name.split()[0].lower())
    pronoun = _PRONOUNS[gender] if entity.kind == "person" else _BODY
    for index, spans in named.items():
        first = sentences[index]
        yield from _clip(document, index, first.text, tuple(spans), first.text)
        for later in range(index + 1, min(index + 1 + CARRIED, len(sentences))):
            one = sentences[later]
            if later in named or one.furniture or one.end - first.start > LONGEST:
                break
            if not (found := pronoun.search(one.text)) or _may_mean_another(found):
                break
            quoted = article.text[first.start : one.end]
            yield from _clip(document, later, one.text, (found.span(),), quoted, is_sure=False)


def _may_mean_another(pronoun: re.Match[str]) -> bool:
    """One that follows a name or a quotation, but for "him" as in "The mayor pardoned him"."""
    before = pronoun.string[: pronoun.start()]
    return pronoun[0] != "him" and bool(find_names(before) or _QUOTATION.search(before))


def _of_furniture(document: Document, entity: Entity) -> Iterator[Clipping]:
    for index, one in enumerate(document.sentences):
        if one.furniture and entity.name in one.text and one.text != document.article.title:
            found = re.finditer(rf"\b{re.escape(entity.name)}(?!\w)", one.text)
            spans = tuple(name.span() for name in found)
            yield from _clip(document, index, one.text, spans, one.text, is_sure=False)


def _clip(
    document: Document,
    position: int,
    text: str,
    spans: tuple[Span, ...],
    quoted: str,
    *,
    is_sure: bool = True,
) -> Iterator[Clipping]:
    """A sentence that runs on, as a list or a transcript does, is cut round each name in it."""
    article = document.article
    origin = article.url, article.outlet, article.title, article.published.isoformat()
    day = None if article.estimated else article.day
    for start, end in _windows(text, spans):
        if inside := tuple((a - start, b - start) for a, b in spans if start <= a and b <= end):
            sentence = quoted if len(text) <= LONGEST else text[start:end]
            source = Source(*origin, sentence, article.publisher, document.language)
            yield Clipping(text[start:end], inside, source, article.key, day, position, is_sure)


def _windows(text: str, spans: tuple[Span, ...]) -> Iterator[Span]:
    if len(text) <= LONGEST:
        yield 0, len(text)
        return
    end = 0
    for first, last in spans:
        if last > end:
            start = text.find(" ", first - LONGEST // 2, first) + 1 if first > LONGEST // 2 else 0
            start = max(start, first - LONGEST // 2)
            end = min(len(text), start + LONGEST)
            end = end if end == len(text) else max(last, text.rfind(" ", last, end))
            yield start, end
