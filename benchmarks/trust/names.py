"""The names that are measured and trained on, and their milestones."""

import csv
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

from newstext import Entity

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Name:
    """`group` is "training" for a name that is learned from and never measured."""

    entity: Entity
    corpus: str = "stream"
    group: str = "training"
    sealed: bool = False

    @property
    def may_teach(self) -> bool:
        return self.corpus == "stream" and self.group != "thin" and not self.sealed


@dataclass(frozen=True)
class Milestone:
    """`pattern` finds its tellings for training. The published figures rest on reading.

    If no article gives its day, it is `vague`, and `day` is the first of its month.
    """

    corpus: str
    name: str
    day: date
    pattern: str
    event: str
    vague: bool = False

    def is_near(self, day: date, precision: str = "day") -> bool:
        """Whether an entry of this date may count as telling it."""
        if not self.vague:
            return precision in ("day", "reported") and abs((day - self.day).days) <= 1
        return day.year == self.day.year and (precision == "year" or day.month == self.day.month)

    def matches(self, day: date, text: str) -> bool:
        return self.is_near(day) and bool(re.search(self.pattern, text, re.IGNORECASE))


@cache
def read_names() -> list[Name]:
    files = (HERE / "names.json", HERE / "training-names.json")
    return [
        Name(Entity(row.pop("name"), tuple(row.pop("aliases")), row.pop("kind")), **row)
        for path in files
        for row in json.loads(path.read_bytes())
    ]


def milestones_of(name: Name) -> list[Milestone]:
    return [
        one for one in _milestones() if (one.corpus, one.name) == (name.corpus, name.entity.name)
    ]


def mentions_sealed(text: str) -> bool:
    """Such a sentence is never learned from, even on another name's timeline."""
    return bool(_sealed_words().search(text))


def read_table(path: Path) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as lines:
        yield from csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)


@cache
def _milestones() -> list[Milestone]:
    return list(map(_milestone, read_table(HERE / "milestones.tsv")))


def _milestone(row: dict[str, str]) -> Milestone:
    vague = len(row["day"]) == len("2016-12")
    day = date.fromisoformat(row["day"] + "-01" * vague)
    return Milestone(row["corpus"], row["name"], day, row["pattern"], row["event"], vague)


@cache
def _sealed_words() -> re.Pattern[str]:
    forms = [
        f"(?i:{re.escape(form)})" if name.entity.kind == "topic" else re.escape(form)
        for name in read_names()
        if name.sealed
        for form in (name.entity.name, *name.entity.aliases)
    ]
    return re.compile(rf"\b(?:{'|'.join(forms)})(?!\w)")
