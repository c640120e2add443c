"""What one article says about one entity, a day at a time.

This runs for every pair of article and entity, so it tags and parses nothing.
"""

import json
from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple, Self

from newstext import Document, Entity
from newstext.languages.detecting import ENGLISH
from summarize.english.flaws import could_report, is_taken_back
from summarize.english.genre import count_asides, is_opinion
from summarize.english.headlines import in_sentence_case, is_one_clause, without_masthead
from summarize.events.dating import HEADLINE, LEAD, Dating, Span
from summarize.events.promise import Setting, promise_signs
from summarize.judge.linear import shipped
from summarize.judge.signs import Signs
from summarize.timeline import Period, Precision, Source

PASSAGES, TOPIC_PASSAGES = 4, 8
LONGEST_TITLE = 300
LIKELY = 0.5
# An article whose writer speaks up this often in its opening may be a column with no label.
COLUMN = 3


class Passage(NamedTuple):
    """A sentence that could tell a day's news, as its article has it, or its headline.

    `position` counts the article's sentences, furniture aside. `dated` says that the sentence
    names the day, and `logged` that it stands under that day in a chronology. `names` are the spans
    that name the entity. `promise` is the chance, at a glance, that it is worth a line.
    """

    text: str
    position: int
    dated: bool
    logged: bool
    names: tuple[Span, ...]
    promise: float = 0.0

    @property
    def is_headline(self) -> bool:
        return self.position == HEADLINE


@dataclass(slots=True)
class Report:
    """One article's evidence on one day or, by its `precision`, on the month or year of that day.

    `references` counts its sentences that name the day, and `joint_references` those that name
    the entity too. `focus`, from 0 to 1, is how far the article is about the entity. `leads`
    says that the article's own news happened on this day, and `turning` that a passage is likely
    to be worth a line. `opinion` is its publisher's label, and `asides` counts the times that its
    writer speaks up.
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
    opinion: bool = False
    asides: int = 0
    precision: Precision = "day"
    publisher: str = ""
    language: str = "en"

    @property
    def period(self) -> Period:
        return Period(self.day, self.precision)

    @property
    def published_day(self) -> date:
        return date.fromisoformat(self.published[:10])

    @property
    def lag(self) -> int:
        """Days from the event to the article; negative for a preview."""
        return (self.published_day - self.day).days

    @property
    def may_be_opinion(self) -> bool:
        return self.opinion or self.asides >= COLUMN

    def source(self, sentence: str) -> Source:
        origin = self.url, self.outlet, self.title, self.published
        return Source(*origin, sentence, self.publisher, self.language)

    def to_json(self) -> str:
        origin = [self.article, self.published, self.url, self.outlet, self.title, self.fingerprint]
        counts = [self.references, self.joint_references, self.focus, self.leads, self.turning]
        fields = [self.day.isoformat(), *origin, *counts, self.passages, self.opinion, self.asides]
        fields += [self.precision, self.publisher, self.language]
        return json.dumps(fields, separators=(",", ":"))

    @classmethod
    def from_json(cls, payload: str, accepted: bool = True) -> Self:
        fields = json.loads(payload)
        fields[0] = date.fromisoformat(fields[0])
        fields[12] = tuple(
            Passage(text, position, dated, logged, tuple(map(tuple, names)), *promise)
            for text, position, dated, logged, names, *promise in fields[12]
        )
        fields.insert(13, accepted)
        return cls(*fields)


def read_reports(document: Document, entity: Entity) -> list[Report]:
    """One report for each day, month or year that the article touches, earliest first."""
    if not document.is_readable or not document.is_about(entity):
        return []
    reading = _Reading(document, entity)
    reports = map(reading.report, reading.periods())
    return [report for report in reports if report.passages or report.references]


def setting_of(report: Report) -> Setting:
    return Setting(
        report.title, report.lag, report.focus, report.leads, report.opinion, report.asides
    )


def quote(report: Report, passage: Passage) -> str:
    """As the article has it: a headline's passage has lost its capitals."""
    return report.title if passage.is_headline else passage.text


def rated(entity: Entity, report: Report) -> Report:
    """The report with the promise of each passage."""
    model, setting = shipped("promise"), setting_of(report)

    def promise(passage: Passage) -> float:
        signs = promise_signs(entity.kind, setting, *passage[:5])
        # The model knows only English words, but a sentence's place says as much in any language.
        return round(
            model.chance(signs if report.language == ENGLISH else Signs(signs.measures)), 3
        )

    passages = tuple(one._replace(promise=promise(one)) for one in report.passages)
    turning = any(passage.promise >= LIKELY for passage in passages)
    return replace(report, passages=passages, turning=turning)


class _Reading:
    """An article's sentences, indexed by the days that they name and by the entity."""

    def __init__(self, document: Document, entity: Entity) -> None:
        self.document = document
        self.entity = entity
        self.sentences = document.sentences
        self.body = [index for index, found in enumerate(self.sentences) if not found.furniture]
        self.position = {index: position for position, index in enumerate(self.body)}
        self.names = self._find_names()
        spans = [(mention.start, mention.end) for mention in document.mentions(entity)]
        self.dating = dating = Dating(document, self.position, spans)
        self.elsewhen = {*dating.logged, *dating.recalling}.union(*dating.naming.values())
        self.undated_days = {document.article.day, dating.news_day} if dating.news_day else set()
        self.focus = self._measure_focus()

    def periods(self) -> list[Period]:
        days = map(Period, {*self.dating.naming, *self.undated_days})
        return sorted([*days, *self.dating.background])

    def report(self, period: Period) -> Report:
        article, day, is_day = self.document.article, period.day, period.precision == "day"
        naming = self.dating.naming.get(day, []) if is_day else []
        report = Report(
            day=day,
            article=article.key,
            published=article.published.isoformat(),
            url="",
            outlet=article.outlet,
            publisher=article.publisher,
            title="",
            fingerprint=self.document.fingerprint,
            references=len(naming),
            joint_references=sum(index in self.names for index in naming),
            focus=self.focus,
            leads=is_day and day == self.dating.news_day,
            turning=False,
            passages=(),
            language=self.document.language,
            precision=period.precision,
        )
        if day > article.day:
            return report
        if passages := self._passages(day, naming) if is_day else self._background(period):
            report.url, report.title = article.url, article.title[:LONGEST_TITLE]
            report.opinion, report.asides = self._genre
            report.passages = tuple(passages)
            return rated(self.entity, report)
        return report

    @cached_property
    def _genre(self) -> tuple[bool, int]:
        return is_opinion(self.document.article), count_asides(self.document.article)

    def _passages(self, day: date, naming: list[int]) -> list[Passage]:
        """The first sentences that name the day, then the first that name none."""
        is_topic = self.entity.kind == "topic"
        most = TOPIC_PASSAGES if is_topic else PASSAGES
        logged = sorted(index for index, heading in self.dating.logged.items() if heading == day)
        naming = logged + [index for index in naming if index not in self.dating.logged]
        naming = [index for index in naming if index not in self.dating.ambiguous]
        passages = self._first(naming, PASSAGES, dated=True)
        if day in self.undated_days:
            pool = self.body if is_topic else sorted(self.names)
            undated = [index for index in pool[: 4 * most] if index not in self.elsewhen]
            if day != self.document.article.day:
                undated = [index for index in undated if self.position[index] < LEAD]
            passages += self._first(undated, max(2, most - len(passages)), dated=False)
        return passages + self._headline() if day == self.dating.news_day else passages

    def _background(self, period: Period) -> list[Passage]:
        return self._first(self.dating.background[period], PASSAGES, dated=True)

    def _headline(self) -> list[Passage]:
        article = self.document.article
        text = without_masthead(article.title, f"{article.outlet} {article.publisher}")
        names = tuple(at for at in self.document.title_mentions(self.entity) if at[1] <= len(text))
        if not (names and could_report(text) and is_one_clause(text)):
            return []
        if self.body and is_taken_back(text, self.sentences[self.body[0]].text):
            return []
        if self.document.is_english:
            text = in_sentence_case(text, article.text.replace(text, ""), names)
        return [Passage(text, HEADLINE, False, False, names)] if len(text) <= LONGEST_TITLE else []

    def _first(self, indexes: list[int], count: int, *, dated: bool) -> list[Passage]:
        """A pronoun never stands for the entity: "He" may be anybody."""
        passages: list[Passage] = []
        for index in indexes:
            text, names = self.sentences[index].text, tuple(self.names.get(index, ()))
            if (names or self.entity.kind == "topic") and could_report(text):
                logged = index in self.dating.logged
                passages.append(Passage(text, self.position[index], dated, logged, names))
                if len(passages) == count:
                    break
        return passages

    def _find_names(self) -> dict[int, list[Span]]:
        names = defaultdict(list)
        for mention in self.document.mentions(self.entity):
            if mention.sentence in self.position:
                offset = self.sentences[mention.sentence].start
                names[mention.sentence].append((mention.start - offset, mention.end - offset))
        return dict(names)

    def _measure_focus(self) -> float:
        first = min((self.position[index] for index in self.names), default=len(self.body))
        early = 1 / (1 + first)
        often = min(1.0, 3 * len(self.names) / max(1, len(self.body)))
        titled = self.document.in_title(self.entity) if self.document.article.title else early
        return round((early + often + titled) / 3, 2)
