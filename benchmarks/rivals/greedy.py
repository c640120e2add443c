"""Systems that keep the paper's selection, with other candidates or another score."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from benchmarks.rivals.similarity import day_of
from summarize.evaluation.metrics import Grams, Rouge, Summaries, overlap
from summarize.paper.candidates import RANKED, Candidate, Scores
from summarize.paper.days import DatedSentence, Day
from summarize.paper.selection import choose, shortlist_days
from summarize.paper.textrank import informativeness, rank_words
from summarize.timeline import Entry, Limits


def extractive(days: Sequence[Day], limits: Limits) -> list[Entry]:
    """Whole sentences, by TextRank and the importance of their day."""
    candidates = []
    for day in shortlist_days(days, limits):
        sentences = day.sentences[:RANKED]
        ranks = rank_words(sentence.text for sentence in sentences)
        for number, found in enumerate(sentences):
            scores = Scores(textrank=informativeness(found.text, ranks), date=day.importance)
            candidates.append(Candidate(day.date, number, found.text, (found.source,), scores))
    return choose("", candidates, limits)


def without(score: str, candidates: Iterable[Candidate], limits: Limits) -> list[Entry]:
    """The paper's method with one of its five scores left out."""
    return choose("", candidates, limits, lambda c: c.scores._replace(**{score: 1}).product)


def whole_sentences(sentences: Sequence[DatedSentence], reference: Summaries) -> list[Candidate]:
    return [
        Candidate(day_of(sentence), number, sentence.text, (sentence.source,), Scores())
        for number, sentence in enumerate(sentences)
        if day_of(sentence) in reference
    ]


def oracle(
    candidates: Iterable[Candidate], limits: Limits, reference: Summaries, rouge: Rouge
) -> list[Entry]:
    """An upper bound: a candidate's score is its ROUGE-1 F1 against the reference on its day."""

    def unigrams(sentences: Sequence[str]) -> Grams:
        return Counter((term,) for term in rouge.terms(sentences))

    wanted = {day: unigrams(sentences) for day, sentences in reference.items()}

    @cache
    def agreement(candidate: Candidate) -> float:
        return overlap(unigrams([candidate.text]), wanted[candidate.day]).f1

    return choose("", filter(agreement, candidates), limits, agreement)
