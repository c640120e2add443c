"""Scores a day's sentences by how much of an editor's summary each is likely to give.

Two linear models do it: one picks the sentences worth a parse, and one picks among their versions.
"""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from newstext.weights import cosine
from summarize import lexicon
from summarize.evidence import Evidence, Witness, bigrams
from summarize.language_model import LanguageModel
from summarize.parsing import SUBJECTS, root_of
from summarize.terms import terms, vector
from summarize.versions import Version
from summarize.wording import unquoted

SHIPPED = Path(__file__).parent / "models" / "ranker.json"
# The terms in a typical day of an editor's timeline.
SUMMARY_TERMS = 12

_NUMBER = re.compile(r"\d")
_SAID = re.compile(r"\b(?:said|says|told)\b")

Features = dict[str, float]


@dataclass(frozen=True)
class Ranker:
    sentence_weights: Mapping[str, float]
    version_weights: Mapping[str, float]

    @classmethod
    def load(cls, held_out: str = "") -> Self:
        """The weights that never saw the topic `held_out`."""
        shipped = json.loads(SHIPPED.read_bytes())
        rows = shipped["without"].get(held_out, shipped["all"])
        stages = zip(shipped["features"], rows, strict=True)
        return cls(*(dict(zip(names, weights, strict=True)) for names, weights in stages))

    def score_sentence(self, features: Features) -> float:
        return _dot(self.sentence_weights, features)

    def score_version(self, features: Features) -> float:
        return _dot(self.version_weights, features)


def sentence_features(evidence: Evidence, witness: Witness, text: str) -> Features:
    """Of `text`, which is the witness's own or a version of it."""
    report, passage = witness.report, witness.passage
    weights = vector(text)
    found = terms(text)
    distinct = list(dict.fromkeys(found))
    support = evidence.support(distinct, witness)
    tokens = text.split()
    name_at = min((text.find(name) for name in witness.names if name in text), default=len(text))
    articles = {member.report.article for member in witness.cluster}
    return {
        "like the day": cosine(weights, evidence.centre),
        "like dated sentences": cosine(weights, evidence.dated_centre),
        "like leads": cosine(weights, evidence.lead_centre),
        "like titles": cosine(weights, evidence.title_centre),
        "word support": support / (len(distinct) + SUMMARY_TERMS),
        "word agreement": support / (len(distinct) + 1),
        "bigram support": evidence.support(bigrams(found), witness) / (len(found) + SUMMARY_TERMS),
        "cluster share": (len(articles) - 1) / evidence.article_count,
        "short": max(0, 12 - len(tokens)) / 10,
        "long": max(0, len(tokens) - 20) / 10,
        "quoted": unquoted(text).count("~") / len(text),
        "capitals": sum(token[0].isupper() for token in tokens) / len(tokens),
        "number": bool(_NUMBER.search(text)),
        "turning point": bool(lexicon.TURNING_POINT.search(text)),
        "speech": bool(_SAID.search(text)),
        "name early": 1 / (1 + name_at / 30) if witness.names else 0.0,
        "dated": passage.dated,
        "logged": passage.logged,
        "first": passage.position == 0,
        "depth": math.log1p(passage.position),
        "article's day": report.leads,
        "stale": not report.leads and not passage.dated,
        "hindsight": report.lag > 1,
        "focus": report.focus,
    }


def version_features(evidence: Evidence, version: Version, model: LanguageModel) -> Features:
    verb = version.verb
    return {
        **sentence_features(evidence, version.witness, version.text),
        "fluency": model.fluency(version.text),
        "verb dated": version.on_the_day,
        "entity acts": any(name.dep_ in SUBJECTS for name in version.name_tokens()),
        "turning verb": bool(lexicon.TURNING_POINT.match(verb.doc[verb.i : verb.i + 2].text)),
        "state": verb.lower_ in lexicon.STATES,
        "reported": root_of(verb.doc).lower_ in lexicon.REPORTING,
        "passive": any(child.dep_ == "auxpass" for child in verb.lefts),
        "compressed": "compressed" in version.edits,
    }


def _dot(weights: Mapping[str, float], features: Features) -> float:
    return round(sum(weights[name] * value for name, value in features.items()), 9)
