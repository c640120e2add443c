"""What following a name would bring, judged from the latest stored articles."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from newstext import Article, Document, Entity, Kind, NameIndex, guess_kind, kind_from_usage
from newstext.mentions.usage import sample_articles
from newstext.words import STOP_WORDS, words
from timelines.names import catalog, tracking
from timelines.names.kinds import LATEST
from timelines.service import Service
from timelines.store.archive import articles
from timelines.store.engine import schema
from timelines.store.names.entities import Tracked

HEADLINES = 5
MOST_READ = 60
SUGGESTIONS = 6


@dataclass(frozen=True)
class Preview:
    """`phrases` might widen a topic.

    `matching` are among so many `searched`. Those with the name in their headline come first.
    """

    entity: Entity
    bearers: list[Tracked]
    searched: int
    matching: list[Article]
    phrases: list[str]

    @property
    def may_be_more(self) -> bool:
        return len(self.matching) == MOST_READ


def preview(service: Service, name: str, kind: Kind | None, aliases: Sequence[str]) -> Preview:
    with service.database.read() as connection:
        latest = schema.articles.c.id > articles.last_id(connection) - LATEST
        stored = [one.article for one in articles.load(connection, latest, LATEST)]
    stored.sort(key=lambda one: one.published, reverse=True)
    typed = tracking.tidied(Entity(name, tuple(aliases)))
    if not kind:
        [sample] = sample_articles([typed.name], stored)
        guess = kind_from_usage(typed.name, typed.aliases, sample) if sample else None
        kind = guess or guess_kind(typed.name, typed.aliases)
    entity = Entity(typed.name, typed.aliases, kind)
    index = NameIndex([entity])
    documents = (Document(one) for one in stored if index.candidates(one))
    named = islice((one for one in documents if one.is_about(entity)), MOST_READ)
    matching = [one.article for one in sorted(named, key=lambda one: not one.in_title(entity))]
    phrases = _phrases(entity, stored) if kind == "topic" else []
    return Preview(entity, catalog.bearers(service, entity.name), len(stored), matching, phrases)


def _phrases(topic: Entity, stored: Sequence[Article]) -> list[str]:
    """The pairs of words in which headlines most often use a word of the topic."""
    known = [" ".join(words(form)) for form in (topic.name, *topic.aliases)]
    own = {word for form in known for word in form.split()} - STOP_WORDS
    counts = Counter(
        " ".join(pair)
        for article in stored
        for pair in dict.fromkeys(pairwise(words(article.title)))
        if own.intersection(pair) and STOP_WORDS.isdisjoint(pair)
    )
    return [phrase for phrase, _ in counts.most_common() if phrase not in known][:SUGGESTIONS]
