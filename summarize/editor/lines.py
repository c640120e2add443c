"""Reads the answer to a packet, and keeps only the lines that pass every check."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from newstext import Entity
from newstext.languages.dates import find_dates_in
from newstext.languages.detecting import ENGLISH
from newstext.spelling import spellings
from newstext.words import words
from summarize.editor.checks import Finding, inspect
from summarize.editor.confirming import claim_of, confirm
from summarize.editor.excerpts import Excerpt
from summarize.editor.packets import EVENT, MOST_CITES, MOST_EVENTS, RECALLED, Packet
from summarize.editor.requests import Answers, Request, conforms
from summarize.english import lexicon
from summarize.english.wording import unquoted
from summarize.selection.edition import GREATEST, MINOR
from summarize.timeline import EventType, Period, Precision


@dataclass(frozen=True)
class Line:
    """An event as the editor lists it. `fault` says why it is not shown, if it is not."""

    text: str = ""
    cited: tuple[Excerpt, ...] = ()
    day: date = date.min
    precision: Precision = "day"
    worth: int = MINOR
    type: EventType = "other"
    accuses: bool = False
    is_recalled: bool = False
    fault: str = ""

    @property
    def periods(self) -> set[Period]:
        """Where its event is filed: under its own date, or else under that of its main excerpt."""
        filed = {period for one in self.cited for period in one.periods}
        own = filed.intersection([Period.of(self.day, self.precision)])
        return own or {period for one in self.cited[:1] for period in one.periods}


@dataclass
class Reading:
    """What came of a packet. It is final once no request is `waiting`."""

    passed: list[Line] = field(default_factory=list)
    failed: list[Line] = field(default_factory=list)
    waiting: list[Request] = field(default_factory=list)

    @property
    def mostly_fails(self) -> bool:
        return len(self.failed) > len(self.passed)


def read_packet(packet: Packet, answers: Answers) -> Reading:
    if (answer := answers(packet.request)) is None:
        return Reading(waiting=[packet.request])
    lines = listed_lines(packet, answer)
    findings = [(line, inspect_line(line, packet)) for line in lines]
    sound = [(line, finding) for line, finding in findings if not finding.fault]
    failed = [replace(line, fault=finding.fault) for line, finding in findings if finding.fault]
    reading = Reading([line for line, _ in sound], failed)
    if reading.mostly_fails:  # it counts as no answer, so a second reading would be wasted
        return reading
    doubted = {line: claim_of(line.text, line.cited) for line, finding in sound if finding.doubt}
    supported, reading.waiting = confirm(list(doubted.values()), answers)
    for line, claim in doubted.items():
        if claim not in supported:
            reading.passed = [one for one in reading.passed if one != line]
            failed.append(replace(line, fault="was not confirmed by the second reading"))
    return reading


def listed_lines(packet: Packet, answer: str) -> list[Line]:
    """All that an answer lists, unchecked."""
    if (found := packet.request.read(answer)) is None:
        return [Line(fault="is not what was asked for")]
    listed = (_line(one, packet.excerpts) for one in found["events"][: 2 * MOST_EVENTS])
    return [line for line in listed if line]


def _line(listed: Any, excerpts: Sequence[Excerpt]) -> Line | None:
    """None for what the editor itself calls trivial, or about somebody else."""
    if not conforms(listed, EVENT) or listed["worth"] > GREATEST:
        return Line(fault="is not what was asked for")
    if listed["worth"] < MINOR or listed["role"] == "passing":
        return None
    numbers = list(dict.fromkeys(listed["cites"]))
    cited = tuple(excerpts[number - 1] for number in numbers if 0 < number <= len(excerpts))
    text = " ".join(listed["text"].encode(errors="replace").decode().split())
    is_recalled = listed["precision"] == RECALLED
    precision: Precision = "reported" if is_recalled else listed["precision"]
    rating = listed["worth"], listed["type"], listed["risk"] != "none"
    line = Line(text, cited, date.min, precision, *rating, is_recalled)
    if not 0 < len(cited) == len(numbers) <= MOST_CITES + 1:
        return replace(line, fault="cites no excerpt, too many, or one that is not there")
    with suppress(ValueError, KeyError):
        given = Period.parse(listed["date"])
        if given.precision in ("day", line.precision):
            length = len(str(Period.of(given.day, line.precision)))
            return replace(line, day=Period.parse(str(given)[:length]).day)
    return replace(line, fault="has no date")


def inspect_line(line: Line, packet: Packet) -> Finding:
    entity, is_english = packet.entity, packet.language == ENGLISH
    if line.fault:
        return Finding(line.fault)
    if not _allows_date(line):
        return Finding("has a date that its excerpts do not allow")
    if not _names(line.text, entity):
        return Finding("does not name its subject")
    own_words = unquoted(line.text)
    if is_english and (lexicon.NARRATOR.search(own_words) or lexicon.NEAR_TIME.search(own_words)):
        return Finding("is not a plain sentence")
    cited = [text for one in line.cited for text in (one.source.sentence, one.headline) if text]
    publishers = [one.source.publisher for one in line.cited]
    hosts = " ".join(one.source.outlet for one in line.cited)
    publishers += (word for word in words(line.text) if len(word) > 2 and word in hosts)
    is_english &= all(one.source.language == ENGLISH for one in line.cited)
    known = [entity.name, *entity.aliases, *publishers]
    fault, doubt = inspect(line.text, cited, known, english=is_english)
    return Finding(fault, doubt or line.accuses)


def _allows_date(line: Line) -> bool:
    period = Period.of(line.day, line.precision)
    if line.precision == "reported":
        return any(line.day == one.printed for one in line.cited)
    if any(period in (*one.names, *one.news) for one in line.cited):
        return True
    if line.precision == "day" and any(one.news and line.day == one.printed for one in line.cited):
        return True
    # Where its article gives a sentence no period, its day words may not be counted on.
    placed = (one for one in line.cited if one.names or one.news or line.precision != "day")
    return any(
        period.day <= found.first <= found.last <= period.last
        and found.first <= one.printed
        and (found.first == found.last) == (line.precision == "day")
        for one in placed
        for found in find_dates_in(one.source.language, one.source.sentence, one.printed)
    )


def _names(text: str, entity: Entity) -> bool:
    own = set(words(" ".join(spellings(text))))
    forms = (words(" ".join(spellings(form))) for form in (entity.name, *entity.aliases))
    return entity.kind == "topic" or any(own.intersection(form) for form in forms)
