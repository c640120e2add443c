"""Lists the sentences behind an entry."""

from collections.abc import Iterator

from newstext.weights import cosine
from summarize.english.flaws import contradicts
from summarize.english.terms import vector
from summarize.events.evidence import Evidence, Witness, word_signs
from summarize.events.reports import Report, quote
from summarize.judge.linear import shipped
from summarize.timeline import Period, Source, sentence_key

# The cosine at which a copy's sentence is the original's, a little reworded.
SAME_SENTENCE = 0.6
# A source that tells something else is worse than one source fewer.
AGREES = 0.6


def find_agreeing(evidence: Evidence, witness: Witness) -> list[Witness]:
    """The witness, and then the others that report the same happening, the likeliest first.

    To share names is not enough, since a firm may show a van and fire its chief on one day.
    """
    model, said = shipped("same-words"), witness.passage.text
    chances = {
        other: model.chance(word_signs(witness, other))
        for other in evidence.witnesses
        if other is not witness and not other.common.isdisjoint(witness.common)
    }
    likely = [other for other, chance in chances.items() if chance >= AGREES]
    agreeing = [other for other in likely if not contradicts(said, other.passage.text)]
    return [witness, *sorted(agreeing, key=lambda one: (one.passage.is_headline, -chances[one]))]


def list_sources(witnesses: list[Witness]) -> tuple[Source, ...]:
    """The first witness, and then one sentence from each further publisher."""
    sources: dict[str, Source] = {}
    for witness in witnesses:
        for report, sentence in _printings(witness):
            source = report.source(sentence)
            sources.setdefault(source.voice or witness.report.article, source)
    return tuple(sources.values())


def list_evidence(witnesses: list[Witness]) -> dict[str, Period]:
    quotes = ((quote(one.report, one.passage), one.report.period) for one in witnesses)
    return {sentence_key(sentence): period for sentence, period in quotes}


def _printings(witness: Witness) -> Iterator[tuple[Report, str]]:
    """The witness's sentence as each copy of its article has it."""
    original = quote(witness.report, witness.passage)
    for report in witness.copies:
        sentences = [quote(report, passage) for passage in report.passages]
        if original in sentences:
            yield report, original
            continue
        likeness, closest = max((cosine(vector(original), vector(s)), s) for s in sentences)
        if likeness >= SAME_SENTENCE and not contradicts(original, closest):
            yield report, closest
