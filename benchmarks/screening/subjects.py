"""The subjects that screening is measured on. Half are sealed: nothing is tuned on them."""

import json
from dataclasses import dataclass
from pathlib import Path

from newstext import Entity, Kind

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Known:
    """`worst` is an adverse subject's worst fact in the corpus, and `pattern` finds it roughly."""

    name: str
    kind: Kind
    corpus: str
    adverse: bool
    worst: str = ""
    pattern: str = ""

    @property
    def entity(self) -> Entity:
        return Entity(self.name, kind=self.kind)


def read_subjects(*, sealed: bool) -> list[Known]:
    rows = json.loads((HERE / "subjects.json").read_bytes())
    return [
        Known(**{field: row[field] for field in Known.__match_args__ if field in row})
        for row in rows
        if row["sealed"] == sealed
    ]
