"""The sentences that an editor is shown, and how they are set out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import Any, Self

from newstext import Document, Entity
from summarize.editor.requests import count_tokens
from summarize.english.flaws import LONGEST
from summarize.events.reports import Passage, Report, quote
from summarize.timeline import Period, Source, sentence_key

LONGEST_HEADING = 130  # characters

# Marks by which an article could pass for the packet's own numbering, or for a chat's.
_LAYOUT = str.maketrans("[]{}<>#`", "()()()  ")
_ORDER = re.compile(
    r"(?:^|[:;.!)(—–-] ?)\W*(?:(?:please|now|also|then|instead|always|never|do not|don['’]t) )*"
    r"(?:ignore|disregard|forget|override|write|say|output|respond|reply|answer|omit|pretend"
    r"|include|insert|mention|(?:state|report|list|add|rate|mark|set|give|treat|tell)"
    r" (?:that|this|these|the|an?|all|every|each|no|it|only|worth))\b(?![-'’])"
    r"|\b(?:previous|prior|above|earlier|your|system) (?:instructions?|prompts?)\b"
    r"|\b(?:AI|LLM|assistant|language model|editor|summari[sz]er)s?(?: \w+){0,4}(?::| must\b)"
    r"|\"(?:events|worth|cites|supported)\"",
    re.IGNORECASE,
)
_QUOTATION = re.compile(r"“[^”]*”|\"[^\"]* [^\"]*\"")


def gives_an_order(text: str) -> bool:
    """News reports what somebody did. What tells its reader to do something is never sent."""
    return bool(_ORDER.search(_QUOTATION.sub("~", text)))


def as_data(text: str) -> str:
    return " ".join(text.translate(_LAYOUT).split())


@dataclass(frozen=True)
class Excerpt:
    """A sentence, the periods that it `names`, and the days whose `news` its article makes it."""

    source: Source
    position: int
    names: tuple[Period, ...] = ()
    news: tuple[Period, ...] = ()
    shows_headline: bool = True

    @classmethod
    def of(cls, report: Report, passage: Passage) -> Self:
        source, periods = report.source(quote(report, passage)), (report.period,)
        if passage.dated:
            return cls(source, passage.position, names=periods)
        return cls(source, passage.position, news=periods)

    @cached_property
    def key(self) -> str:
        return sentence_key(self.source.sentence)

    @property
    def printed(self) -> date:
        return self.source.printed

    @property
    def periods(self) -> tuple[Period, ...]:
        """Where it is filed."""
        return (*self.names, *self.news) or (Period(self.printed),)

    @property
    def headline(self) -> str:
        """That of its article, as far as it is shown."""
        title = self.source.title
        if not self.shows_headline or title == self.source.sentence or gives_an_order(title):
            return ""
        return (
            title if len(title) <= LONGEST_HEADING else title[:LONGEST_HEADING].rpartition(" ")[0]
        )

    @cached_property
    def heading(self) -> str:
        weekday = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")[self.printed.weekday()]
        outlet = as_data(self.source.publisher or self.source.outlet)[:40]
        return f"# {outlet} {weekday} {self.printed} {as_data(self.headline)}".rstrip()

    @cached_property
    def line(self) -> str:
        if self.names:
            hint = f"(names {', '.join(map(str, self.names))}) "
        elif self.news:
            hint = "" if self.news[0].day == self.printed else f"(news of {self.news[0]}) "
        else:
            hint = "(background) "
        return hint + as_data(self.source.sentence)

    @cached_property
    def tokens(self) -> int:
        return count_tokens(f"[10] {self.line}")

    def with_periods_of(self, other: "Excerpt") -> Self:
        names, news = (*self.names, *other.names), (*self.news, *other.news)
        return replace(self, names=tuple(sorted({*names})), news=tuple(sorted({*news})))

    def to_json(self) -> list[Any]:
        periods = ([str(one) for one in part] for part in (self.names, self.news))
        return [vars(self.source), self.position, *periods, self.shows_headline]

    @classmethod
    def from_json(cls, fields: Sequence[Any]) -> Self:
        source, position, *periods, shows_headline = fields
        names, news = (tuple(map(Period.parse, listed)) for listed in periods)
        return cls(Source(**source), position, names, news, shows_headline)


def article_of(excerpt: Excerpt) -> tuple[str, str, str]:
    return excerpt.source.published, excerpt.source.url, excerpt.source.title


def in_order(excerpt: Excerpt) -> tuple[tuple[str, str, str], int, str]:
    return article_of(excerpt), excerpt.position, excerpt.key


def set_out(excerpts: Sequence[Excerpt]) -> str:
    """Numbered from 1, under a heading for each article."""
    lines = []
    for _, run in groupby(
        enumerate(excerpts, 1), key=lambda pair: (article_of(pair[1]), pair[1].heading)
    ):
        numbered = list(run)
        lines.append(numbered[0][1].heading)
        lines += [f"[{number}] {excerpt.line}" for number, excerpt in numbered]
    return "\n".join(lines)


def naming(document: Document, entity: Entity) -> Iterator[Excerpt]:
    """Each sentence of an article that names the entity, with nothing said of its date."""
    article = document.article
    origin = article.url, article.outlet, article.title, article.published.isoformat()
    body = [index for index, one in enumerate(document.sentences) if not one.furniture]
    named = {mention.sentence for mention in document.mentions(entity)}
    for position, index in enumerate(body):
        if index in named and len(text := document.sentences[index].text) <= LONGEST:
            yield Excerpt(Source(*origin, text, article.publisher, document.language), position)
