"""A day's candidate sentences, each with the five scores."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple

from summarize.english.language_model import LanguageModel
from summarize.english.parsing import load_parser
from summarize.paper.days import DatedSentence, Day
from summarize.paper.word_graph import fuse
from summarize.timeline import Source

# However busy a day is, so many of its sentences are read for keywords, clustered, and parsed.
RANKED, CLUSTERED, PARSED = 300, 100, 12
FUSED = 4
PATHS = 50


class Scores(NamedTuple):
    """The paper divides `cluster` by the largest cluster's size, which changes no order."""

    path: float = 1
    fluency: float = 1
    textrank: float = 1
    date: float = 1
    cluster: float = 1

    @property
    def product(self) -> float:
        return math.prod(self)


@dataclass(frozen=True)
class Candidate:
    """A timeline takes at most one candidate from each `cluster` of a day."""

    day: date
    cluster: int
    text: str
    sources: tuple[Source, ...]
    scores: Scores


class PaperWriter:
    """Holds the models: `parser` is a spaCy model's name or folder."""

    def __init__(self, parser: str, language_model: Path | None = None) -> None:
        self._parser = parser
        self._language_model = LanguageModel(language_model)

    def write_day(self, day: Day, sentences: int = 1) -> list[Candidate]:
        """Paths through the largest clusters, of which there is one to spare."""
        from summarize.paper.textrank import informativeness, rank_words

        parse = load_parser(self._parser)
        ranks = rank_words(sentence.text for sentence in day.sentences[:RANKED])
        candidates = []
        for number, (size, members) in enumerate(_shortlist(day, sentences + 1)):
            for fusion in fuse([parse(member.text) for member in members], PATHS):
                scores = Scores(
                    path=1 / (1 + fusion.weight),
                    fluency=self._language_model.fluency(fusion.text),
                    textrank=informativeness(fusion.text, ranks),
                    date=day.importance,
                    cluster=size,
                )
                sources = tuple(members[index].source for index in fusion.sources)
                candidates.append(Candidate(day.date, number, fusion.text, sources, scores))
        return candidates


def _shortlist(day: Day, count: int) -> Iterator[tuple[int, list[DatedSentence]]]:
    """The size of each of the largest clusters, and its members that are nearest the exemplar."""
    from summarize.events.clusters import cluster, similarities

    pool = day.sentences[:CLUSTERED]
    clusters = cluster([sentence.terms for sentence in pool])[:count]
    room = max(PARSED, len(clusters))
    for done, indexes in enumerate(clusters, 1):
        members = list({pool[index].text: pool[index] for index in indexes}.values())
        nearness = similarities([member.terms for member in members])[0]
        nearest = (-nearness).argsort(kind="stable")[: min(FUSED, room - len(clusters) + done)]
        room -= len(nearest)
        yield len(indexes), [members[index] for index in nearest]
