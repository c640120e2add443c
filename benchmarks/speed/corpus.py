"""The news stream, and larger or denser ones made from it."""

import json
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from ingest.files import read_articles
from ingest.files.name_lists import read_names
from newstext import Article, Document, Entity, NameIndex

# A whole number of weeks, so that "on Tuesday" still means what it did.
SHIFT = timedelta(weeks=136)
MANY_ARTICLES = 1000

_LONG_WORD = re.compile(r"(?<= )[a-z]{6,}(?= )")
_SYLLABLES = [start + vowel for start in "bdfghklmnprstvz" for vowel in "aeiou"]


class Corpus:
    def __init__(self, data: Path) -> None:
        self.data = data
        self.names_file = data / "stream" / "entities.json"
        self.articles_file = data / "stream" / "articles-2016-2018.jsonl.gz"
        self.entities = read_names(self.names_file)
        self.articles = [
            row for row in read_articles(self.articles_file) if isinstance(row, Article)
        ]

    @cached_property
    def busy_entity(self) -> tuple[Entity, list[Article]]:
        """Of the entities with 1,000 articles or more, the one that is cheapest to rebuild."""
        index = NameIndex(self.entities)
        naming: dict[Entity, list[Article]] = {entity: [] for entity in self.entities}
        for article in self.articles:
            document = Document(article)
            for entity in (self.entities[candidate] for candidate in index.candidates(article)):
                if document.is_about(entity):
                    naming[entity].append(article)
        enough = (pair for pair in naming.items() if len(pair[1]) >= MANY_ARTICLES)
        return min(enough, key=lambda pair: len(pair[1]))

    def many_names(self, total: int) -> list[dict[str, Any]]:
        """The stream's names, 500 that it mentions once or twice, and invented ones."""
        chance = random.Random(0)
        added = dict.fromkeys(chance.sample(self.other_names(range(1, 3)), 500))
        while len(added) < total - len(self.entities):
            added[" ".join("".join(chance.choices(_SYLLABLES, k=3)).title() for _ in range(2))] = (
                None
            )
        return self.with_names(added)

    def other_names(self, mentions: range) -> list[str]:
        """Names of two words that a quarter of the stream mentions so often."""
        seen = Counter(
            name.text for article in self.articles[::4] for name in Document(article).names
        )
        known = {name for one in self.entities for name in (one.name, *one.aliases)}
        return sorted(
            name
            for name in seen.keys() - known
            if seen[name] in mentions and re.fullmatch(r"[A-Z][a-z]+ [A-Z][a-z]+", name)
        )

    def with_names(self, added: Iterable[str]) -> list[dict[str, Any]]:
        return [*json.loads(self.names_file.read_bytes()), *({"name": name} for name in added)]


def multiplied(articles: Sequence[Article], times: int) -> Iterator[Article]:
    """The articles, and further sets of them from earlier years, with their text varied."""
    yield from articles
    for copy in range(1, times):
        for article in articles:
            yield replace(varied(article, copy), published=article.published - copy * SHIFT)


def varied(article: Article, copy: int) -> Article:
    """A third of its long words change places, so that it is no syndicated copy."""
    chance = random.Random(f"{copy} {article.key}")
    words = _LONG_WORD.findall(article.text)
    text = _LONG_WORD.sub(
        lambda word: chance.choice(words) if chance.random() < 1 / 3 else word[0], article.text
    )
    return replace(article, text=text, url=f"https://{article.outlet}/{copy}/{article.digest}")
