"""Whether an event names a second person or body, as its article's mentions resolve."""

from dataclasses import replace
from functools import cache, lru_cache

from newstext import Article, Document, Entity
from newstext.mentions.sentences import sentences_naming
from newstext.spelling import spellings
from newstext.words import content_words
from summarize import Entry, Source
from timelines.service import Service
from timelines.store.searching import article_search

REMEMBERED_SENTENCES = 20_000


class Documents:
    """The stored articles behind sources, each read once. `alone` reads a text by itself."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._read: dict[tuple[str, str, str], Document | None] = {}
        self.alone = cache(lambda text: Document(Article(text, service.clock())))

    def of(self, source: Source) -> Document | None:
        key = source.url, source.published, source.title
        if key not in self._read:
            with self._service.database.read() as connection:
                article = article_search.cited(connection, *key)
            self._read[key] = Document(article) if article else None
        return self._read[key]


class Naming:
    """Finds one name. "Lee" is Ann Lee only where her article means her, and never her husband."""

    def __init__(self, entity: Entity, documents: Documents) -> None:
        self.entity = replace(entity.bearer, required=(), excluded=())
        self._documents = documents
        names = [content_words(way) for name in _names(self.entity) for way in spellings(name)]
        ends = (0, -1) if entity.kind == "organization" else (-1,)
        self.clues = {name[end] for name in names if name for end in ends}

    def may_be_in(self, text: str) -> bool:
        return not self.clues or not self.clues.isdisjoint(_words_of(text))

    def is_in(self, entry: Entry) -> bool:
        return any(map(self.is_in_source, self.likely_sources(entry)))

    def likely_sources(self, entry: Entry) -> list[Source]:
        """A user's own line counts as one."""
        own = [Source("", "", "", "", entry.text)] if entry.wording == "user" else []
        return [source for source in (*own, *entry.sources) if self.may_be_in(source.sentence)]

    def is_in_source(self, source: Source) -> bool:
        if any(one.full for one in self._documents.alone(source.sentence).mentions(self.entity)):
            return True
        document = self._documents.of(source)
        return bool(document and source.sentence in sentences_naming(document, self.entity))


def _names(entity: Entity) -> list[str]:
    """A last word may be a suffix or a legal form, so each name also comes without it."""
    names = [entity.name, *entity.aliases]
    return names + [name.rpartition(" ")[0] for name in names if name.count(" ") > 1]


@lru_cache(REMEMBERED_SENTENCES)
def _words_of(text: str) -> frozenset[str]:
    return frozenset(word for way in spellings(text) for word in content_words(way))
