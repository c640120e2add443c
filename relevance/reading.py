"""What is worked out once for an article, or once for an entity, and shared by their pairs."""

import math
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from itertools import pairwise
from operator import attrgetter

from newstext import Article, Document, Entity
from newstext.weights import idf
from newstext.words import STOP_WORDS, content_words, words
from relevance.cues import EVENT_WORDS

OPENING = 600  # characters: about three sentences
FRESH_DAYS = 2
UNDATED = datetime(1970, 1, 1, tzinfo=UTC)


class Terms:
    """A text's content words and pairs of them."""

    def __init__(self, content: list[str]) -> None:
        self.vocabulary = set(content)
        self.grams: Counter[str | tuple[str, str]] = Counter(content)
        self.grams.update(pairwise(content))
        self._norm = math.hypot(*self.grams.values())

    def cosine(self, other: "Terms") -> float:
        shared = self.grams.keys() & other.grams.keys()
        product = sum(self.grams[gram] * other.grams[gram] for gram in shared)
        return share(product, self._norm * other._norm)

    def jaccard(self, other: "Terms") -> float:
        shared = len(self.vocabulary & other.vocabulary)
        return share(shared, len(self.vocabulary) + len(other.vocabulary) - shared)


class RareTerms:
    """A text's content words, weighted by how seldom the news uses them."""

    def __init__(self, content: Iterable[str]) -> None:
        counts = Counter(content)
        self._weights = {word: (1 + math.log(n)) * idf(word) for word, n in counts.items()}
        self._norm = math.hypot(*self._weights.values())

    def cosine(self, other: "RareTerms") -> float:
        shared = self._weights.keys() & other._weights.keys()
        # A set's order varies from run to run, and only fsum gives the same sum in any order.
        product = math.fsum(self._weights[word] * other._weights[word] for word in shared)
        return share(product, self._norm * other._norm)


class Reading:
    """An article as the features see it, whoever the entity is."""

    def __init__(self, document: Document) -> None:
        self.document = document
        article = document.article
        tokens = article.text.split()
        self.length = len(tokens)
        self.letters = len("".join(tokens))
        self.is_titled = bool(article.title.strip())
        story = ((n, one.text) for n, one in enumerate(document.sentences) if not one.furniture)
        # Where there is no title, the first sentence stands in for it.
        self.first_sentence, first = next(story, (0, ""))
        self.headline_words = words(article.title if self.is_titled else first)
        self.opening_words = words(article.title) + words(article.text[:OPENING])
        self.fresh_dates = [
            mention.start
            for mention in document.dates
            if mention.first == mention.last
            and 0 <= (article.day - mention.last).days <= FRESH_DAYS
        ]
        self.fresh_sentences = {document.sentence_at(start) for start in self.fresh_dates}
        self.names = Counter(map(name_key, map(attrgetter("text"), document.names)))
        self._commonest_names = self.names.most_common(5)

    def most_named_other(self, own: frozenset[str]) -> int:
        return next((count for name, count in self._commonest_names if name not in own), 0)

    def events_in(self, sentences: Iterable[int]) -> int:
        """How many different words for an event these sentences hold."""
        return count_events(words(" ".join(self.document.sentences[n].text for n in sentences)))

    @cached_property
    def terms(self) -> Terms:
        return Terms([word for word in self.document.words if word not in STOP_WORDS])

    @cached_property
    def headline_terms(self) -> RareTerms:
        return RareTerms(word for word in self.headline_words if word not in STOP_WORDS)

    @cached_property
    def opening_terms(self) -> RareTerms:
        return RareTerms(word for word in self.opening_words if word not in STOP_WORDS)


class Profile:
    """An entity's description, without its own name, which every candidate article shares."""

    def __init__(self, entity: Entity) -> None:
        own = name_words(entity)
        content = [word for word in content_words(entity.profile) if word not in own]
        names = [name.text for name in Document(Article(entity.profile, UNDATED)).names]
        self.length = len(words(entity.profile))
        self.mentions = len(names)
        self.related = {name_key(name) for name in (*names, *entity.related)} - own
        self.terms = Terms(content)
        self.rare_terms = RareTerms(content)


profile_of = lru_cache(maxsize=512)(Profile)


@lru_cache(maxsize=4096)
def name_words(entity: Entity) -> frozenset[str]:
    return frozenset(content_words(entity.name))


@lru_cache(maxsize=16384)
def name_key(name: str) -> str:
    """The last word, which "Senator Ada Okafor" and "Okafor" share."""
    return name.rpartition(" ")[2].lower()


def count_events(lower_case_words: Iterable[str]) -> int:
    return len(EVENT_WORDS.intersection(lower_case_words))


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
