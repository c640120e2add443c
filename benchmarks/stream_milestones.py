"""The events of the news stream that a timeline should not miss."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from summarize import Entry


@dataclass(frozen=True)
class Milestone:
    entity: str
    day: date
    pattern: str
    event: str

    def is_in(self, entries: Sequence[Entry]) -> bool:
        near = (entry for entry in entries if abs((entry.date - self.day).days) <= 1)
        return any(re.search(self.pattern, entry.text, re.IGNORECASE) for entry in near)


def read_milestones(data: Path) -> list[Milestone]:
    with (data / "stream" / "milestones.tsv").open(encoding="utf-8") as rows:
        return [
            Milestone(row["entity"], date.fromisoformat(row["date"]), row["pattern"], row["event"])
            for row in csv.DictReader(rows, delimiter="\t")
        ]
