"""The sentences on an entity, sorted into days."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from newstext import Article, Document, Entity
from newstext.editions import read_latest
from newstext.weights import vector
from summarize.english.flaws import LONGEST, SHORTEST
from summarize.timeline import Limits, Source


@dataclass(frozen=True)
class DatedSentence:
    """`named` are the exact days in it. `position` counts from the start of its article."""

    text: str
    article: Article
    position: int
    named: tuple[date, ...]
    names_entity: bool

    @property
    def source(self) -> Source:
        article = self.article
        published = article.published.isoformat()
        return Source(
            article.url, article.outlet, article.title, published, self.text, article.publisher
        )

    @cached_property
    def terms(self) -> dict[str, float]:
        return vector(self.text)


@dataclass(frozen=True)
class Day:
    """`mentions` counts the sentences that name the day, previews included.

    `sentences` are those that can tell of it: first the ones that name it, then the leads.
    """

    date: date
    mentions: int
    sentences: tuple[DatedSentence, ...]

    @property
    def importance(self) -> int:
        """The paper's f_date, plus one so that days that nobody names can still be ranked."""
        return 1 + self.mentions


def read_sentences(articles: Iterable[Article], entity: Entity) -> Iterator[DatedSentence]:
    """Of each article's latest version: all sentences on a topic, or those that name a name."""
    latest = read_latest(articles, lambda article: article)
    for key in sorted(latest):
        document = Document(latest[key])
        if not document.is_english or not document.is_about(entity):
            continue
        named = defaultdict(list)
        for mention in document.dates:
            if mention.first == mention.last:
                named[document.sentence_at(mention.start)].append(mention.first)
        naming = {mention.sentence for mention in document.mentions(entity)}
        for index, sentence in enumerate(document.sentences):
            names_entity = index in naming
            wanted = names_entity or entity.kind == "topic"
            if wanted and not sentence.furniture and SHORTEST <= len(sentence.text) <= LONGEST:
                days = tuple(dict.fromkeys(named[index]))
                yield DatedSentence(sentence.text, document.article, index, days, names_entity)


def rank_days(sentences: Sequence[DatedSentence], limits: Limits) -> list[Day]:
    """The days of the period on which there is something to say, the most named first."""
    mentions = Counter(day for sentence in sentences for day in sentence.named)
    told = defaultdict(list)
    for sentence in sorted(sentences, key=lambda found: (not found.named, found.position)):
        for day in sentence.named or (sentence.article.day,):
            if day <= sentence.article.day and limits.covers(day):
                told[day].append(sentence)
    days = (Day(day, mentions[day], tuple(found)) for day, found in told.items())
    return sorted(days, key=lambda day: (-day.mentions, -len(day.sentences), day.date))
