"""Trains the models in `summarize/adverse/models`: python -m benchmarks.screening.train DATA

It prints how they do on sentences that they have not seen, in five folds.
"""

import json
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import typer
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from benchmarks.screening.examples import Example, read_fiction, read_labelled
from summarize.adverse.findings import RISKS, STANDINGS
from summarize.adverse.judge import MODELS, Assessor, Layer
from summarize.adverse.signs import glance_signs, role_signs, topic_signs
from summarize.english.parsing import load_parser
from summarize.judge.encoder import load_encoder
from summarize.judge.fitting import FOLDS, Floats, fit_linear, tabulate
from summarize.judge.linear import Linear
from summarize.judge.signs import Signs
from timelines.parser_model import locate_parser

MEANING_SCALE = 1.2
# How large the weights may grow: of the small models, of "against", and of risk and standing.
SMALL, AGAINST, KINDS = 8, 2, 20


def train(data: Path) -> None:
    real = list(read_labelled(data))
    examples = [*real, *read_fiction()]
    assessor = Assessor(load_parser(locate_parser()), load_encoder())
    parses = [assessor.parse(one.masked) for one in examples]
    meanings = np.array([assessor.meaning(one.masked) for one in examples], float)
    folds = np.array([zlib.crc32(one.sentence.encode()) % FOLDS for one in examples])

    # The layer learns from the topic model's weights for unseen sentences, as it will meet them.
    topics = [_fit_topic(_of(examples, folds != fold)) for fold in range(FOLDS)]
    signs = [role_signs(parse, topics[fold]) for parse, fold in zip(parses, folds, strict=True)]
    layers = [
        _fit_layer(_of(examples, seen), _of(signs, seen), meanings[seen])
        for seen in (folds != fold for fold in range(FOLDS))
    ]
    _report(real, [layers[folds[n]].assess(signs[n], meanings[n]) for n in range(len(real))])

    against = [bool(one.risk) for one in examples]
    _save("glance", fit_linear([glance_signs(one.masked) for one in examples], against, SMALL))
    _save("topic", _fit_topic(examples))
    _save("role", fit_linear(signs, against, SMALL))
    layer = _fit_layer(examples, signs, meanings)
    names = {"marks": np.array(layer.marks), "measures": np.array(layer.measures)}
    weights = layer.weights.round(2).astype(np.float16)
    np.savez_compressed(MODELS / "layer.npz", allow_pickle=False, weights=weights, **names)


def _of(items: Sequence[Any], chosen: Sequence[bool]) -> list[Any]:
    return [item for item, is_chosen in zip(items, chosen, strict=True) if is_chosen]


def _fit_topic(examples: Sequence[Example]) -> Linear:
    """Whether a sentence counts against anybody."""
    telling = {one.sentence for one in examples if one.risk}
    targets = [one.sentence in telling for one in examples]
    return fit_linear([topic_signs(one.masked) for one in examples], targets, SMALL)


def _fit_layer(examples: Sequence[Example], signs: Sequence[Signs], meanings: Floats) -> Layer:
    table = tabulate(signs)
    matrix = sparse.hstack([table.matrix, MEANING_SCALE * meanings]).tocsr()
    against = np.array([bool(one.risk) for one in examples])
    columns = [_columns(matrix, against, AGAINST, ())]
    for field, classes in (("risk", RISKS), ("standing", STANDINGS)):
        targets = [getattr(one, field) for one in examples if one.risk]
        columns.append(_columns(matrix[against], targets, KINDS, classes))
    scales = np.concatenate([table.scales, np.full(meanings.shape[1], MEANING_SCALE), [1]])
    weights = np.hstack(columns) * scales[:, None]
    return Layer(table.marks, table.measures, weights.astype(np.float32))


def _columns(matrix: Any, targets: Any, freedom: float, classes: Sequence[str]) -> Floats:
    model = LogisticRegression(C=freedom, tol=1e-3, max_iter=500).fit(matrix, targets)
    columns: Floats = np.vstack([model.coef_.T, model.intercept_])
    return columns[:, [list(model.classes_).index(one) for one in classes]] if classes else columns


def _report(examples: Sequence[Example], assessments: Sequence[Any]) -> None:
    pairs = list(zip(examples, assessments, strict=True))
    against = [pair for pair in pairs if pair[0].risk]
    chances = [one.chance for one in assessments]
    precision = average_precision_score([bool(one.risk) for one in examples], chances)
    print(f"{len(pairs):,} names in real sentences, {len(against):,} of them adverse")
    print(f"average precision of 'against': {precision:.2f}")
    for field in ("risk", "standing"):
        right = sum(getattr(label, field) == getattr(guess, field) for label, guess in against)
        print(f"{field} is right for {right / len(against):.0%}")
    for standing in STANDINGS[1:]:
        called = [label.standing for label, guess in against if guess.standing == standing]
        every = sum(label.standing == standing for label, _ in against)
        print(f"of {len(called)} called {standing}, {called.count(standing)} are, of {every}")


def _save(name: str, model: Linear) -> None:
    fields = {"bias": model.bias, "weights": dict(sorted(model.weights.items()))}
    (MODELS / f"{name}.json").write_text(json.dumps(fields, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    typer.run(train)
