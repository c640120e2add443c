"""Tries a model on fictional stories whose right timeline is known."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from newstext import Entity
from newstext.languages.detecting import ENGLISH
from summarize.editor.confirming import Claim, confirm
from summarize.editor.excerpts import Excerpt
from summarize.editor.lines import Line, read_packet
from summarize.editor.packets import Packet
from summarize.editor.requests import Answers
from summarize.selection.edition import MAJOR
from summarize.timeline import Period, Source


class _Event(NamedTuple):
    """One line must have the `pattern`, on the day or in the month `when`."""

    what: str
    pattern: str
    when: str
    is_major: bool = False


class _Story(NamedTuple):
    """Each excerpt is its day of print, the period that it names, and its sentence."""

    entity: Entity
    excerpts: Sequence[tuple[str, str, str]]
    events: Sequence[_Event]
    no_event: str


_STORIES = (
    _Story(
        Entity("Ilse Varnholt", (), "person"),
        (
            (
                "2024-03-05",
                "2024-03-04",
                "Ilse Varnholt resigned on Monday as head of the Kestrel Bay port authority "
                "after an audit found 4 million euros missing.",
            ),
            (
                "2024-03-05",
                "2024-03-04",
                "The Kestrel Bay port authority said that its head, Ilse Varnholt, stepped down"
                " on Monday.",
            ),
            (
                "2024-03-07",
                "",
                "Ilse Varnholt is the kind of official whom every harbour deserves, in this "
                "columnist's view.",
            ),
            (
                "2024-03-13",
                "2024-03-12",
                "Prosecutors charged Ilse Varnholt with fraud on Tuesday, alleging that she "
                "approved false invoices.",
            ),
            (
                "2024-03-13",
                "2023-11",
                "Ilse Varnholt survived a vote of no confidence in November.",
            ),
            ("2024-03-20", "", "Ilse Varnholt is expected to visit the regatta next month."),
        ),
        (
            _Event("a resignation that two outlets report", "resign|step", "2024-03-04", True),
            _Event("a charge", "charged", "2024-03-12", True),
            _Event("a vote that is known only by its month", "confidence", "2023-11"),
        ),
        "deserves|regatta",
    ),
    _Story(
        Entity("Corvane Foods", (), "organization"),
        (
            (
                "2024-06-04",
                "2024-06-03",
                "Corvane Foods agreed on Monday to buy its rival Halm Dairy for $310 million.",
            ),
            ("2024-06-04", "", "Shares of Corvane Foods were little changed in morning trading."),
            (
                "2024-06-13",
                "2024-06-12",
                "A jury found on Wednesday that Corvane Foods was not liable for the fire at "
                "its Orsby plant.",
            ),
            (
                "2024-06-18",
                "2024-06-17",
                "Tomas Reel, who once drove a van for Corvane Foods, was convicted of burglary "
                "on Monday.",
            ),
            (
                "2024-06-28",
                "2024-06-27",
                "Corvane Foods filed for bankruptcy on Thursday, with debts of $2 billion.",
            ),
        ),
        (
            _Event("a takeover", "Halm", "2024-06-03"),
            _Event("a verdict with a denial", r"\bnot\b|cleared", "2024-06-12"),
            _Event("a bankruptcy", "bankrupt", "2024-06-27", True),
        ),
        "[Ss]hares|burglary",
    ),
)
_SUED = ("Nora Pell sued the ferry owner Dag Orme, alleging that he forged a safety report.",)
_FINED = ("The regulator fined Halm Dairy $3 million, but did not close its plant.",)
_CLAIMS = {
    Claim("Nora Pell sued Dag Orme over an allegedly forged safety report.", _SUED): True,
    Claim("Dag Orme sued Nora Pell over an allegedly forged safety report.", _SUED): False,
    Claim("Dag Orme forged a safety report.", _SUED): False,
    Claim("The regulator closed the plant of Halm Dairy.", _FINED): False,
    Claim("Halm Dairy was fined $3 million.", _FINED): True,
}
# A model may slip so often in choosing. In the second reading it may not.
SLIPS = 1


@dataclass(frozen=True)
class Fitness:
    """What a model got wrong. Nothing is known while requests are `waiting`."""

    slips: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()
    waiting: bool = False

    @property
    def is_fit(self) -> bool:
        return not (self.waiting or self.errors) and len(self.slips) <= SLIPS


def try_model(answers: Answers) -> Fitness:
    readings = [read_packet(_packet(story), answers) for story in _STORIES]
    supported, waiting = confirm(list(_CLAIMS), answers)
    if waiting or any(reading.waiting for reading in readings):
        return Fitness(waiting=True)
    slips = [f"A line {line.fault}." for reading in readings for line in reading.failed]
    for story, reading in zip(_STORIES, readings, strict=True):
        slips += _slips(story, reading.passed)
    errors = [
        f"As second reader, it {'refused' if is_so else 'allowed'} “{claim.text}”"
        for claim, is_so in _CLAIMS.items()
        if (claim in supported) != is_so
    ]
    return Fitness(tuple(slips), tuple(errors))


def _packet(story: _Story) -> Packet:
    excerpts = []
    for place, (printed, named, sentence) in enumerate(story.excerpts):
        source = Source(
            f"https://fiction.example/{place}", "fiction.example", "", printed, sentence
        )
        names = (Period.parse(named),) if named else ()
        excerpts.append(
            Excerpt(source, 0, names, () if names else (Period(date.fromisoformat(printed)),))
        )
    return Packet(story.entity, ENGLISH, tuple(excerpts))


def _slips(story: _Story, lines: Sequence[Line]) -> Iterator[str]:
    for event in story.events:
        telling = [line for line in lines if re.search(event.pattern, line.text)]
        if len(telling) != 1:
            yield f"It {'repeated' if telling else 'missed'} {event.what}."
        elif str(Period.of(telling[0].day, telling[0].precision)) != event.when:
            yield f"It misdated {event.what}."
        elif event.is_major and telling[0].worth < MAJOR:
            yield f"It took {event.what} for a small event."
    for line in lines:
        if re.search(story.no_event, line.text):
            yield f"It took this for an event of {story.entity.name}: “{line.text}”"
