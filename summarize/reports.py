"""What one article says about one entity, a day at a time.

This runs for every pair of article and entity, so it tags and parses nothing.
"""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple, Self

from newstext import DateMention, Document, Entity
from summarize import lexicon

PASSAGES, TOPIC_PASSAGES = 4, 8
LEAD = 3
SHORTEST_CHRONOLOGY = 3
SHORTEST, LONGEST = 15, 600
LONGEST_TITLE = 300

Span = tuple[int, int]

_AFTER_HEADING = re.compile(
    r" ?(?:--?|[:—–]) ?[A-Z\"“]| (?!GMT|BST|[A-Z][a-z]+day)[A-Z][A-Za-z.]* "
)
_TAIL = re.compile(r"[a-z]+\b|[,;’)]")
_OPENING_PRONOUN = re.compile(r"(?:On \w+ ?, )?([Hh]e|[Ss]he)\b")


class Passage(NamedTuple):
    """A sentence that could tell a day's news, as its article has it.

    `position` counts the article's sentences, furniture aside. `dated` says that the sentence
    names the day, and `logged` that it stands under that day in a chronology. `names` are the spans
    that stand for the entity, perhaps a pronoun.
    """

    text: str
    position: int
    dated: bool
    logged: bool
    names: tuple[Span, ...]


@dataclass(slots=True)
class Report:
    """One article's evidence on one day.

    `references` counts its sentences that name the day, and `joint_references` those that name
    the entity too. `focus`, from 0 to 1, is how far the article is about the entity. `leads`
    says that the article's own news happened on this day, and `turning` that its words for the
    day are those of a turning point.
    """

    day: date
    article: str
    published: str
    url: str
    outlet: str
    title: str
    fingerprint: str
    references: int
    joint_references: int
    focus: float
    leads: bool
    turning: bool
    passages: tuple[Passage, ...]
    accepted: bool = field(default=True)

    @property
    def published_day(self) -> date:
        return date.fromisoformat(self.published[:10])

    @property
    def lag(self) -> int:
        """Days from the event to the article; negative for a preview."""
        return (self.published_day - self.day).days

    def to_json(self) -> str:
        origin = [self.article, self.published, self.url, self.outlet, self.title, self.fingerprint]
        counts = [self.references, self.joint_references, self.focus, self.leads, self.turning]
        fields = [self.day.isoformat(), *origin, *counts, self.passages]
        return json.dumps(fields, separators=(",", ":"))

    @classmethod
    def from_json(cls, payload: str, accepted: bool = True) -> Self:
        fields = json.loads(payload)
        fields[0] = date.fromisoformat(fields[0])
        fields[-1] = tuple(
            Passage(text, position, dated, logged, tuple(map(tuple, names)))
            for text, position, dated, logged, names in fields[-1]
        )
        fields.append(accepted)
        return cls(*fields)


def read_reports(document: Document, entity: Entity) -> list[Report]:
    """One report for each day that the article touches, earliest first."""
    if not document.is_english or not document.is_about(entity):
        return []
    reading = _Reading(document, entity)
    reports = map(reading.report, sorted({*reading.naming, *reading.undated_days}))
    return [report for report in reports if report.passages or report.references]


class _Reading:
    """An article's sentences, indexed by the days that they name and by the entity."""

    def __init__(self, document: Document, entity: Entity) -> None:
        self.document = document
        self.entity = entity
        self.sentences = document.sentences
        self.body = [index for index, found in enumerate(self.sentences) if not found.furniture]
        self.position = {index: position for position, index in enumerate(self.body)}
        self.names = self._find_names()
        self.naming, self.logged = self._find_days()
        self.dated = {*self.logged, *(index for found in self.naming.values() for index in found)}
        self.news_day = self._find_news_day()
        self.undated_days = {document.article.day, self.news_day}
        self.focus = self._measure_focus()

    def report(self, day: date) -> Report:
        article = self.document.article
        naming = self.naming.get(day, [])
        passages = self._passages(day, naming) if day <= article.day else ()
        url, title = (article.url, article.title[:LONGEST_TITLE]) if passages else ("", "")
        leads = day == self.news_day
        telling = (p.text for p in passages if p.dated or (leads and p.position < LEAD))
        return Report(
            day=day,
            article=article.key,
            published=article.published.isoformat(),
            url=url,
            outlet=article.outlet,
            title=title,
            fingerprint=self.document.fingerprint,
            references=len(naming),
            joint_references=sum(index in self.names for index in naming),
            focus=self.focus,
            leads=leads,
            turning=any(lexicon.TURNING_POINT.search(text) for text in telling),
            passages=passages,
        )

    def _passages(self, day: date, naming: list[int]) -> tuple[Passage, ...]:
        """The first sentences that name the day, then the first that name none."""
        most = TOPIC_PASSAGES if self.entity.kind == "topic" else PASSAGES
        logged = [index for index, heading in self.logged.items() if heading == day]
        naming = logged + [index for index in naming if index not in self.logged]
        passages = self._first(naming, PASSAGES, dated=True)
        if day in self.undated_days:
            pool = self.body if self.entity.kind == "topic" else sorted(self.names)
            undated = [index for index in pool[: 4 * most] if index not in self.dated]
            if day != self.document.article.day:
                undated = [index for index in undated if self.position[index] < LEAD]
            passages += self._first(undated, max(2, most - len(passages)), dated=False)
        return tuple(passages)

    def _first(self, indexes: list[int], count: int, *, dated: bool) -> list[Passage]:
        passages: list[Passage] = []
        for index in indexes:
            text = self.sentences[index].text
            names = tuple(self.names.get(index, ())) or self._pronoun(index)
            if (names or self.entity.kind == "topic") and _could_report(text):
                logged = index in self.logged
                passages.append(Passage(text, self.position[index], dated, logged, names))
                if len(passages) == count:
                    break
        return passages

    def _pronoun(self, index: int) -> tuple[Span, ...]:
        """An opening "he" or "she", if the sentence before names the entity and nobody else."""
        if self.entity.kind != "person" or index - 1 not in self.names:
            return ()
        pronoun = _OPENING_PRONOUN.match(self.sentences[index].text)
        if not pronoun:
            return ()
        before = self.sentences[index - 1].text
        start, end = self.names[index - 1][0]
        alone = start < 30 and not lexicon.ANOTHER_PERSON.search(before, end)
        return (pronoun.span(1),) if alone else ()

    def _find_names(self) -> dict[int, list[Span]]:
        names = defaultdict(list)
        for mention in self.document.mentions(self.entity):
            if mention.sentence in self.position:
                offset = self.sentences[mention.sentence].start
                names[mention.sentence].append((mention.start - offset, mention.end - offset))
        return dict(names)

    def _find_days(self) -> tuple[dict[date, list[int]], dict[int, date]]:
        """The sentences that name each day, and the day of each that stands in a chronology."""
        naming: dict[date, list[int]] = {}
        headings: dict[int, date] = {}
        for mention in self.document.dates:
            index = self.document.sentence_at(mention.start)
            if mention.first != mention.last or index not in self.position:
                continue
            if index not in naming.setdefault(mention.first, [])[-1:]:
                naming[mention.first].append(index)
            if self._is_heading(mention, self.sentences[index].start):
                headings[index] = mention.first
        if len(set(headings.values())) < SHORTEST_CHRONOLOGY:
            return naming, {}
        logged: dict[int, date] = {}
        for index, following in pairwise([*headings, max(headings) + 1]):
            under = range(index, min(following, index + LEAD))
            logged |= {line: headings[index] for line in under if line in self.position}
        return naming, logged

    def _is_heading(self, mention: DateMention, sentence_start: int) -> bool:
        """Whether a past date opens its sentence, as in "May 3 - The mine closes."."""
        article = self.document.article
        return (
            mention.first < article.day
            and mention.start - sentence_start <= len("-- ")
            and not article.text[sentence_start : mention.start].strip("\\*•-— ")
            and bool(_AFTER_HEADING.match(article.text, mention.end))
        )

    def _find_news_day(self) -> date:
        """The day of publication, or the one before if the lead names that first."""
        today = self.document.article.day
        eve = today - timedelta(days=1) if today > date.min else today
        first = {
            day: self.position[self.naming[day][0]] for day in (eve, today) if day in self.naming
        }
        return eve if first.get(eve, LEAD) < min(LEAD, first.get(today, LEAD)) else today

    def _measure_focus(self) -> float:
        first = min((self.position[index] for index in self.names), default=len(self.body))
        early = 1 / (1 + first)
        often = min(1.0, 3 * len(self.names) / max(1, len(self.body)))
        titled = self.document.in_title(self.entity) if self.document.article.title else early
        return round((early + often + titled) / 3, 2)


def _could_report(text: str) -> bool:
    """Not a question, nor the end of a sentence that something on the page cut in two."""
    return SHORTEST <= len(text) <= LONGEST and "?" not in text[-3:] and not _TAIL.match(text)
