"""Shortens a sentence where that is safe, and where the judge expects a reader to prefer it."""

import math
from typing import TYPE_CHECKING

from newstext.weights import cosine
from summarize.english import lexicon
from summarize.english.compression import optional_cuts
from summarize.english.flaws import wording_flaw
from summarize.english.parsing import Parse, children, main_verb, root_of, subject_of
from summarize.english.syntax import mark_phrase
from summarize.english.wording import Cut, apply_cuts
from summarize.events.evidence import Evidence
from summarize.judge.linear import shipped
from summarize.judge.signs import Signs
from summarize.write.versions import Version

if TYPE_CHECKING:
    from spacy.tokens import Doc

MOST_CUTS = 4
# A cut is made if it is more likely than not to help, and this unlikely to harm.
HELPS, HARMS = 0.55, 0.12
# A line of more words than this loses whatever it safely can.
LONG = 45


def edit(evidence: Evidence, version: Version, parse: Parse) -> str | None:
    """The entry's text, with stand-ins; None if no safe cut gives one that may be shown."""
    harmless = []
    for cut in allowed_cuts(version):
        signs = cut_signs(evidence, version, cut)
        if shipped("cut-harms").chance(signs) < HARMS:
            harmless.append((shipped("cut-helps").chance(signs), cut))
    text, made = version.text, list(version.cuts)
    for helps, cut in sorted(harmless, reverse=True):
        if helps < HELPS and len(text.split()) <= LONG and not wording_flaw(text):
            break
        shorter = apply_cuts(version.sentence.text, [*made, cut])
        if _is_named(version, shorter) and _keeps_clause(version, parse(shorter)):
            text, made = shorter, [*made, cut]
    return next((one for one in (text, version.text) if not wording_flaw(one)), None)


def allowed_cuts(version: Version) -> list[Cut]:
    if version.witness.passage.is_headline:
        return []
    sentence = version.sentence
    cuts = optional_cuts(sentence)[:MOST_CUTS]
    # Without an opening "A month ago," old news would pass for the day's.
    return [
        cut
        for cut in cuts
        if version.on_the_day
        or cut.start
        or not lexicon.ANOTHER_TIME.search(sentence.text[: cut.end])
    ]


def cut_signs(evidence: Evidence, version: Version, cut: Cut) -> Signs:
    sentence, whole = version.sentence, version.text
    rest = apply_cuts(sentence.text, [*version.cuts, cut])
    lost = sentence.char_span(cut.start, cut.end, alignment_mode="expand")
    assert lost is not None  # a cut is made of the sentence's own tokens
    before, after = evidence.event_of(whole), evidence.event_of(rest)
    headline = version.witness.headline
    measures = {
        "words before": math.log(len(whole.split())),
        "words after": math.log(len(rest.split())),
        "words after the verb": math.log1p(len(rest.partition(version.verb.text)[2].split())),
        "share of terms kept": cosine(before, after),
        "gain on the headline": 5 * (cosine(after, headline) - cosine(before, headline)),
        "gain on the day": 5 * (cosine(after, evidence.centre) - cosine(before, evidence.centre)),
        "loses a number": any(token.like_num for token in lost),
        "loses a name": any(token.pos_ == "PROPN" for token in lost),
        "loses the entity": any(token.text in version.witness.names for token in lost),
        "loses a denial": bool(lexicon.NEGATION.search(lost.text)),
    }
    return Signs(measures, set(mark_phrase(lost)))


def _is_named(version: Version, text: str) -> bool:
    names = version.witness.names
    return not names or any(name in text for name in names)


def _keeps_clause(version: Version, edited: "Doc") -> bool:
    """Whether the text, parsed afresh, still has the main clause that it was meant to have."""
    if any(children(root_of(edited), "mark")):
        return False
    verbs = (main_verb(edited), root_of(edited))
    return any(verb.lower_ == version.verb.lower_ and subject_of(verb) for verb in verbs)
