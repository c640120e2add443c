"""An article, read once for every stage and every entity."""

from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from newstext.article import Article
from newstext.copies import fingerprint
from newstext.dates.finding import DateMention
from newstext.entity import Entity
from newstext.languages.dates import find_dates_in
from newstext.languages.detecting import ENGLISH, OTHERS, language_of
from newstext.languages.inflections import BARE_GENITIVE, find_inflected, without_genitives
from newstext.languages.sentences import split_in
from newstext.mentions.capitalised import Name, find_names
from newstext.mentions.finding import MentionFinder, without_overlaps
from newstext.sentences import Sentence, split_sentences
from newstext.words import words


class Mention(NamedTuple):
    """Where an entity is named: in `full`, or by a part such as the surname."""

    start: int
    end: int
    full: bool
    sentence: int


class Document:
    """What can be read from an article by rule. Each part is worked out when first asked for.

    Offsets are into `article.text`. Names and mentions leave out page furniture.
    """

    def __init__(self, article: Article) -> None:
        self.article = article
        self._found: dict[Entity, tuple[list[Mention], list[tuple[int, int]]]] = {}

    @cached_property
    def sentences(self) -> list[Sentence]:
        if self.language in OTHERS:
            return split_in(self.language, self.article.text, self.article.title)
        return split_sentences(self.article.text, self.article.title)

    @cached_property
    def dates(self) -> list[DateMention]:
        return find_dates_in(self.language, self.article.text, self.article.day)

    @cached_property
    def language(self) -> str:
        return language_of(self.article.text or self.article.title)

    @property
    def is_english(self) -> bool:
        return self.language == ENGLISH

    @property
    def is_readable(self) -> bool:
        """Whether it is in a language whose sentences and day words are known."""
        return self.is_english or self.language in OTHERS

    @cached_property
    def words(self) -> list[str]:
        """The story's words, in lower case."""
        return words(self._story)

    @cached_property
    def names(self) -> list[Name]:
        return find_names(self._story)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(" ".join(one.text for one in self.sentences if not one.furniture))

    def mentions(self, entity: Entity) -> list[Mention]:
        return self._find(entity)[0]

    def in_title(self, entity: Entity) -> bool:
        return bool(self._find(entity)[1])

    def title_mentions(self, entity: Entity) -> list[tuple[int, int]]:
        """Where the title names it, as offsets into the title."""
        return self._find(entity)[1]

    def is_about(self, entity: Entity) -> bool:
        """Whether the title or the story names the entity at all."""
        return any(self._find(entity))

    def sentence_at(self, offset: int) -> int:
        """The index of the last sentence that starts at or before `offset`, else 0."""
        return max(0, bisect_right(self._starts, offset) - 1)

    @cached_property
    def _starts(self) -> list[int]:
        return [sentence.start for sentence in self.sentences]

    @cached_property
    def _story(self) -> str:
        """The text with its furniture blanked out."""
        text, parts, done = self.article.text, [], 0
        for start, end, _, _, furniture in self.sentences:
            if furniture:
                parts += [text[done:start], "\n" * (end - start)]
                done = end
        return "".join([*parts, text[done:]])

    @cached_property
    def _finder(self) -> MentionFinder:
        return MentionFinder(self._story, self.article.title, self.article.text)

    def _spans(self, entity: Entity) -> list[tuple[int, int, bool]]:
        story, title, finder = self._story, self.article.title, self._finder
        if self.language in BARE_GENITIVE:
            bare = without_genitives(entity, story, title)
            finder = finder if bare == (story, title) else MentionFinder(*bare, self.article.text)
        spans = finder.find(entity)
        if spans and entity.kind == "topic" and self.language in OTHERS:
            forms = find_inflected(self.language, entity, f"{story}\n\n{title}")
            return without_overlaps([*spans, *((start, end, False) for start, end in forms)])
        return spans

    def _find(self, entity: Entity) -> tuple[list[Mention], list[tuple[int, int]]]:
        if (found := self._found.get(entity)) is None:
            spans, size = self._spans(entity), len(self.article.text)
            mentions = [
                Mention(start, end, full, self.sentence_at(start))
                for start, end, full in spans
                if end <= size
            ]
            offset = self._finder.title_start
            titled = [(start - offset, end - offset) for start, end, _ in spans if end > size]
            found = self._found[entity] = mentions, titled
        return found
