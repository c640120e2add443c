"""The model-made labels, which are stored under hashes and never with the text."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import NamedTuple

from benchmarks.trust.corpora import Days
from benchmarks.trust.names import HERE, mentions_sealed, read_table
from newstext import Entity
from summarize.events.days import group_reports
from summarize.events.evidence import Evidence, Witness

LABELS = HERE / "labels"
# What an event is worth to a reader: no event, a minor one, one worth a line, a milestone.
VALUES = (0.0, 0.1, 0.5, 1.0)
# A misdated sentence that names no day is shown as reported, which is sound unless it is old news.
STILL_SOUND = 0.6


class Label(NamedTuple):
    """`faults` has O for another's news, L for leaning, D for misdated and B for broken."""

    worth: int
    faults: str
    type: str

    @property
    def is_sound(self) -> bool:
        return self.worth > 0 and self.faults == "-"

    @property
    def value(self) -> float:
        return VALUES[self.worth] * ("O" not in self.faults)

    def answers(self, *, names_its_day: bool) -> list[float]:
        """To the judge's questions, in their order."""
        is_only_late = self.worth > 0 and self.faults == "D" and not names_its_day
        faults = (letter in self.faults for letter in "OLDB")
        return [STILL_SOUND if is_only_late else self.is_sound, self.value, self.worth > 0, *faults]


@dataclass(frozen=True)
class Sighting:
    """A labelled sentence, among the reports of its day."""

    key: str
    evidence: Evidence
    witness: Witness


def hash_of(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:12]


def sentence_key(entity: Entity, day: date, sentence: str) -> str:
    return hash_of(entity.name, day, sentence)


@cache
def sentence_labels() -> dict[str, Label]:
    rows = read_table(LABELS / "sentences.tsv")
    return {row["key"]: Label(int(row["worth"]), row["faults"], row["type"]) for row in rows}


def find_sightings(timelines: Iterable[tuple[Entity, Days]], keys: set[str]) -> Iterator[Sighting]:
    """The sentences with these keys, each once."""
    missing = set(keys)
    for entity, days in timelines:
        for (day, precision), reports in sorted(days.items()):
            if precision != "day":
                continue
            texts = {passage.text for report in reports for passage in report.passages}
            wanted = {text for text in texts if sentence_key(entity, day, text) in missing}
            if not (wanted := {text for text in wanted if not mentions_sealed(text)}):
                continue
            evidence = Evidence(entity, reports)
            found = {one.passage.text: one for one in reversed(evidence.witnesses)}
            for copies in group_reports(reports):
                for passage in copies[0].passages:
                    if passage.text in wanted and passage.text not in found:
                        found[passage.text] = evidence.witness(passage, copies)
            for text in sorted(wanted & found.keys()):
                missing.remove(key := sentence_key(entity, day, text))
                yield Sighting(key, evidence, found[text])
