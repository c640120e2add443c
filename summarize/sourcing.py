"""Lists the sentences behind an entry."""

from collections.abc import Iterator, Sequence

from newstext.weights import cosine
from summarize.evidence import Evidence, Witness
from summarize.reports import Report
from summarize.terms import vector
from summarize.timeline import Source

# How alike another article's sentence must be to report the same thing, in and out of the cluster.
IN_CLUSTER, ELSEWHERE = 0.22, 0.35
SAME_SENTENCE = 0.6


def find_agreeing(evidence: Evidence, text: str, made_from: Sequence[Witness]) -> list[Witness]:
    """The sentences that the text was made from, then others that report it, closest first."""
    event = evidence.event_of(vector(text))
    cluster = made_from[0].cluster
    likeness = {other: cosine(event, other.event) for other in evidence.witnesses}
    agreeing = [
        other
        for other, value in likeness.items()
        if other not in made_from
        and value >= (IN_CLUSTER if other.cluster is cluster else ELSEWHERE)
    ]
    return [*made_from, *sorted(agreeing, key=lambda other: -round(likeness[other], 9))]


def list_sources(witnesses: Sequence[Witness], made_from: int) -> tuple[Source, ...]:
    """The first `made_from` witnesses, and then one sentence from each further outlet."""
    sources = [_source(found.report, found.passage.text) for found in witnesses[:made_from]]
    outlets = {found.report.outlet or found.report.article for found in witnesses[:made_from]}
    for witness in witnesses:
        for report, sentence in _printings(witness):
            if (outlet := report.outlet or witness.report.article) not in outlets:
                outlets.add(outlet)
                sources.append(_source(report, sentence))
    return tuple(sources)


def _printings(witness: Witness) -> Iterator[tuple[Report, str]]:
    """The witness's sentence as each copy of its article has it."""
    original = witness.passage.text
    for report in witness.copies:
        sentences = [passage.text for passage in report.passages]
        if original in sentences:
            yield report, original
            continue
        likeness, closest = max((cosine(witness.vector, vector(text)), text) for text in sentences)
        if likeness >= SAME_SENTENCE:
            yield report, closest


def _source(report: Report, sentence: str) -> Source:
    return Source(report.url, report.outlet, report.title, report.published, sentence)
