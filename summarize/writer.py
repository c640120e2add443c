"""Writes a day: its reports become a few drafts, best first."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from itertools import combinations, islice
from pathlib import Path

from newstext import Entity
from newstext.weights import cosine
from summarize import lexicon
from summarize.drafts import Draft
from summarize.evidence import Evidence, Witness
from summarize.flaws import is_hopeless
from summarize.fusion import fuse_versions
from summarize.judgement import sentence_merit, strength, version_merit
from summarize.language_model import LanguageModel
from summarize.parsing import Parse, load_parser
from summarize.ranking import Ranker, sentence_features, version_features
from summarize.reports import Report
from summarize.sourcing import find_agreeing, list_sources
from summarize.terms import Vector, centroid, terms, unit, vector
from summarize.versions import Version, find_versions, survives_parsing

# Change this whenever the same reports would give other drafts: the service caches by it.
METHOD = "8"

MOST_SENTENCES = 12
SPARE_PARSES = 8
RIVALS = 3
# An undated sentence that scores less is filler, unless the day has nothing else.
WORTH_A_LINE = 0.32
SAME_EVENT, SAME_IN_CLUSTER = 0.5, 0.35
EVENT_TERMS = 25
NAME_WEIGHT = 0.75


class Writer:
    """`parser` is what `spacy.load` takes. `held_out` names a topic that the ranker must not have
    been trained on. Models load when first needed."""

    def __init__(
        self, parser: str, language_model: Path | None = None, *, held_out: str = ""
    ) -> None:
        self._parser = parser
        self._language_model = language_model
        self._ranker = Ranker.load(held_out)

    @cached_property
    def _fluency(self) -> LanguageModel:
        return LanguageModel(self._language_model)

    @cached_property
    def _parse(self) -> Parse:
        return load_parser(self._parser)

    def write_day(
        self, entity: Entity, day: date, reports: Sequence[Report], sentences: int = 1
    ) -> list[Draft]:
        """A draft for each of the day's main events: `sentences` of them, and some to spare."""
        evidence = Evidence(entity, [report for report in reports if report.day == day])
        scores: dict[Version, float] = {}
        wanted = min(sentences, MOST_SENTENCES)
        for witness in () if evidence.is_stale else self._shortlist(evidence, scores, wanted):
            versions = find_versions(entity, witness, self._parse)
            scores |= {found: self._score(evidence, found) for found in versions if not found.flaw}
        scores |= {found: self._score(evidence, found) for found in self._fusions(scores)}

        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        chosen = list(islice(self._distinct(ranked), wanted + 1))
        chosen[1:] = [
            found for found in chosen[1:] if found.on_the_day or scores[found] >= WORTH_A_LINE
        ]
        chosen = chosen or self._last_resort(evidence)
        agreeing = {found: find_agreeing(evidence, found.text, found.witnesses) for found in chosen}
        # Rejected articles corroborate, but an event that an accepted one tells comes first.
        chosen.sort(key=lambda found: not any(witness.is_accepted for witness in agreeing[found]))
        return [_draft(evidence, version, agreeing[version]) for version in chosen]

    def _distinct(self, ranked: Sequence[Version]) -> Iterator[Version]:
        """The best version of each event."""
        told: list[Version] = []
        for version in ranked:
            is_new = not any(_same_event(version, other) for other in told)
            if is_new and survives_parsing(version, self._parse):
                told.append(version)
                yield version

    def _last_resort(self, evidence: Evidence) -> list[Version]:
        """The least bad version of a day with no sound one, for a name with no other news."""
        hopeful = [witness for witness in evidence.witnesses if not is_hopeless(witness.text)]
        ranked = sorted(hopeful or evidence.witnesses, key=lambda w: -self._promise(evidence, w))
        versions = [
            replace(version, flaw=version.flaw or "doubtful")
            for witness in ranked[:RIVALS]
            for version in find_versions(evidence.entity, witness, self._parse)
            if version.flaw != "plan" and not lexicon.PLAN.search(version.text)
        ]
        return sorted(versions, key=lambda version: -self._score(evidence, version))[:1]

    def _shortlist(
        self, evidence: Evidence, sound: dict[Version, float], wanted: int
    ) -> Iterator[Witness]:
        """The sentences to parse, until `sound`, which grows between steps, has enough."""
        hopeful = [witness for witness in evidence.witnesses if not is_hopeless(witness.text)]
        ranked = sorted(hopeful, key=lambda witness: -self._promise(evidence, witness))
        parsed: set[str] = set()
        for witness in ranked:
            usable = list(dict.fromkeys(version.witness for version in sound))
            events = {id(found.cluster) for found in usable}
            enough = len(usable) >= RIVALS + wanted - 1
            if len(parsed) >= SPARE_PARSES + 2 * wanted or (enough and len(events) > wanted):
                return
            if witness.text not in parsed and not (enough and id(witness.cluster) in events):
                parsed.add(witness.text)
                yield witness

    def _fusions(self, scores: dict[Version, float]) -> list[Version]:
        best: dict[Witness, Version] = {}
        for version in sorted(scores, key=scores.__getitem__, reverse=True):
            best.setdefault(version.witness, version)
        versions = list(best.values())
        return [
            fused
            for first, second in combinations(versions[: RIVALS + 1], 2)
            for fused in fuse_versions(first, second, self._parse)
        ]

    def _promise(self, evidence: Evidence, witness: Witness) -> float:
        features = sentence_features(evidence, witness, witness.text)
        return self._ranker.score_sentence(features) + sentence_merit(evidence.entity, witness)

    def _score(self, evidence: Evidence, version: Version) -> float:
        features = version_features(evidence, version, self._fluency)
        return self._ranker.score_version(features) + version_merit(evidence.entity, version)


def _same_event(a: Version, b: Version) -> bool:
    threshold = SAME_IN_CLUSTER if a.witness.cluster is b.witness.cluster else SAME_EVENT
    return a.witness is b.witness or cosine(a.witness.event, b.witness.event) >= threshold


def _draft(evidence: Evidence, version: Version, agreeing: Sequence[Witness]) -> Draft:
    return Draft(
        text=version.text,
        sources=list_sources(agreeing, len(version.witnesses)),
        terms=_event_terms(evidence, version.text, agreeing),
        deed="".join(terms(version.verb.text)),
        edits=version.edits,
        strength=0.0 if version.flaw else strength(evidence, version, agreeing),
    )


def _event_terms(evidence: Evidence, text: str, agreeing: Sequence[Witness]) -> Vector:
    """Names count for less, and for half at most: every event of a story has the same ones."""
    own = evidence.event_of(vector(text))
    event = centroid([own, centroid(witness.event for witness in agreeing)])
    names = sorted(event.keys() & terms(" ".join(filter(str.istitle, text.split()[1:]))))
    share = sum(event[name] ** 2 for name in names)
    ceiling = math.sqrt(max(1 - share, 0.01) / share) if share else 1.0
    event |= {name: event[name] * min(NAME_WEIGHT, ceiling) for name in names}
    heaviest = sorted(event.items(), key=lambda item: (-round(item[1], 9), item[0]))[:EVENT_TERMS]
    return {term: round(weight, 3) for term, weight in unit(dict(heaviest)).items()}
