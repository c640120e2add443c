"""Writes a day: its reports become a draft for each of its main events, best first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from pathlib import Path

from newstext import Entity
from newstext.languages.detecting import ENGLISH
from summarize.english.flaws import MOST_WORDS, is_hopeless
from summarize.english.parsing import Parse, load_parser
from summarize.english.stand_ins import restore_names
from summarize.english.terms import Vector, centroid, terms
from summarize.events.days import day_weight
from summarize.events.evidence import Evidence, Witness
from summarize.events.reports import Report
from summarize.judge.encoder import Encode, Meaning, load_encoder, sketch
from summarize.judge.verdicts import Verdict, load_judge
from summarize.write.drafts import Draft
from summarize.write.other_languages import is_preferred, quote_leads
from summarize.write.precision import find_precision
from summarize.write.sameness import is_same_event
from summarize.write.shortening import edit
from summarize.write.sourcing import find_agreeing, list_evidence, list_sources
from summarize.write.versions import Version, find_flaw, read_version, version_signs

MOST_SENTENCES = 12
SPARE_DRAFTS = 2
# The parser and the encoder are most of a run's cost. These bound what a day gives them, for each
# line that is wanted.
VERDICTS, PARSES = 3, 6
PER_CLUSTER = 3
# A sentence with less promise than this, or less than this share of the best one's, seldom wins.
LEAST_PROMISE, OUTSHONE = 0.1, 0.4
# A line less likely than this to be sound is never shown.
SOUND = 0.4
# What a column alone says must be a definite kind of event, and this likely to be sound.
CERTAIN = 0.8
EVENT_TERMS = 25


class Writer:
    """`parser` is what `spacy.load` takes, and `encoder` a folder with the sentence encoder.

    Models load when first needed, and without a folder the encoder is fetched once.
    `language_model` serves only the paper's method.
    """

    def __init__(
        self,
        parser: str,
        language_model: Path | None = None,
        *,
        encoder: Path | None = None,
    ) -> None:
        self._parser = parser
        self._language_model = language_model
        self._encoder = encoder

    @cached_property
    def parse(self) -> Parse:
        return load_parser(self._parser)

    @cached_property
    def encode(self) -> Encode:
        return load_encoder(self._encoder)

    def day_weight(self, entity: Entity, reports: Sequence[Report]) -> float:
        """How much the period of these reports matters."""
        return day_weight(entity, reports)

    def write_day(
        self, entity: Entity, day: date, reports: Sequence[Report], sentences: int = 1
    ) -> list[Draft]:
        """A draft for each of the day's main events: `sentences` of them, and some to spare.

        The reports are those of one period, which begins on that day.
        """
        wanted = min(sentences, MOST_SENTENCES)
        own = [report for report in reports if report.day == day]
        english = [report for report in own if report.language == ENGLISH]
        others = [report for report in own if report.language != ENGLISH]
        has_promise = any(p.promise >= LEAST_PROMISE for one in english for p in one.passages)
        drafts = self._write(Evidence(entity, english), wanted) if has_promise else []
        if others and not (drafts and is_preferred(english, others)):
            return quote_leads(entity, others, wanted + SPARE_DRAFTS) or drafts
        return drafts

    def _write(self, evidence: Evidence, wanted: int) -> list[Draft]:
        verdicts = {one: self._judge(evidence, one) for one in self._shortlist(evidence, wanted)}
        merits = {one: verdict.merit(evidence.entity.kind) for one, verdict in verdicts.items()}
        ranked = sorted(merits, key=merits.__getitem__, reverse=True)
        drafts: list[Draft] = []
        is_rejected = {}
        for version in ranked:
            verdict = verdicts[version]
            if verdict.sound < SOUND or len(drafts) == wanted + SPARE_DRAFTS:
                continue
            agreeing = find_agreeing(evidence, version.witness)
            draft = make_draft(version, verdict, self.encode(version.anonymous), agreeing)
            if _may_be_comment(verdict, agreeing) or any(is_same_event(draft, d) for d in drafts):
                continue
            if text := edit(evidence, version, self.parse):
                precision = find_precision(version, agreeing, self.parse)
                shown = restore_names(text, version.witness.names)
                strength = round(merits[version], 4)
                drafts.append(replace(draft, text=shown, strength=strength, precision=precision))
                is_rejected[shown] = not any(witness.is_accepted for witness in agreeing)
        # Rejected articles corroborate, but an event that an accepted one tells comes first.
        return sorted(drafts, key=lambda draft: is_rejected[draft.text])

    def _shortlist(self, evidence: Evidence, wanted: int) -> Iterator[Version]:
        """The most promising sentences that safety allows, from several clusters."""
        parsed: set[str] = set()
        allowed: list[Witness] = []
        clusters = Counter[int]()
        for witness in evidence.witnesses:
            if len(parsed) == PARSES * wanted or len(allowed) == VERDICTS * wanted:
                return
            rival = allowed[0].passage.promise if len(allowed) >= wanted else 0.0
            if witness.passage.promise < max(LEAST_PROMISE, OUTSHONE * rival):
                return
            if witness.text in parsed or clusters[id(witness.cluster)] == PER_CLUSTER:
                continue
            if is_hopeless(witness.text) or len(witness.text.split()) > 2 * MOST_WORDS:
                continue
            parsed.add(witness.text)
            version = read_version(witness, self.parse)
            if not find_flaw(evidence, version):
                allowed.append(witness)
                clusters[id(witness.cluster)] += 1
                yield version

    def _judge(self, evidence: Evidence, version: Version) -> Verdict:
        return load_judge().judge(version_signs(evidence, version), self.encode(version.anonymous))


def make_draft(
    version: Version, verdict: Verdict, meaning: Meaning, agreeing: list[Witness]
) -> Draft:
    return Draft(
        text=version.text,
        sources=list_sources(agreeing),
        terms=event_terms(agreeing[0].event, agreeing),
        deed="".join(terms(version.verb.text)),
        type=verdict.type,
        sketch=sketch(meaning),
        precision=version.witness.report.precision,
        evidence=list_evidence(agreeing),
    )


def _may_be_comment(verdict: Verdict, agreeing: Sequence[Witness]) -> bool:
    """What only a column says may be its writer's verdict, though no label calls it opinion."""
    is_plain_fact = verdict.sound >= CERTAIN and verdict.type not in ("statement", "other")
    return not is_plain_fact and all(one.report.may_be_opinion for one in agreeing)


def event_terms(line: Vector, agreeing: Sequence[Witness]) -> Vector:
    event = centroid([line, centroid(witness.event for witness in agreeing)])
    heaviest = sorted(event.items(), key=lambda item: (-round(item[1], 9), item[0]))[:EVENT_TERMS]
    return {term: round(weight, 3) for term, weight in centroid([dict(heaviest)]).items()}
