"""Estimates a pruned trigram model and writes it as ARPA, since KenLM's wheels have no trainer.

Smoothing is interpolated absolute discounting. Kneser-Ney does better on a whole model, but its
lower orders suit only unseen n-grams, and here they must stand in for the many that are pruned.
"""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

UNKNOWN, START, END = range(3)
MARKS = ("<unk>", "<s>", "</s>")
MOST_BYTES = 5_000_000
MOST_WORDS = 20_000
NEVER = 1e-99


@dataclass(frozen=True)
class _Order:
    """The n-grams of one length. `context` and `suffix` index the next shorter ones."""

    word: Integers
    context: Integers
    suffix: Integers
    probability: Floats
    worth: Floats


def build_arpa(
    sentences: Iterable[Sequence[str]], most_bytes: int = MOST_BYTES, most_words: int = MOST_WORDS
) -> str:
    """The model with as many of the most useful n-grams as fit. All unigrams stay."""
    vocabulary, stream = _encode(sentences, most_words)
    orders = _estimate(stream, len(vocabulary))
    worths = np.sort(np.concatenate([order.worth for order in orders[1:]]))[::-1]
    # A line takes over 16 bytes, so this starts above what fits and shrinks towards it.
    count = min(len(worths), most_bytes // 16)
    while True:
        arpa = _write(vocabulary, orders, worths[count - 1] if count else np.inf)
        size = len(arpa.encode())
        if size <= most_bytes or not count:
            return arpa
        count = int(count * min(most_bytes / size, 0.995))


def _encode(sentences: Iterable[Sequence[str]], most_words: int) -> tuple[list[str], Integers]:
    """The marks and the commonest words, and all sentences as one run of indexes into those."""
    numbers = {mark: number for number, mark in enumerate(MARKS)}
    run = array("q")
    for words in sentences:
        run.extend([START, *(numbers.setdefault(word, len(numbers)) for word in words), END])
    counts = np.bincount(run).tolist()
    repeated = [word for word in list(numbers)[len(MARKS) :] if counts[numbers[word]] > 1]
    commonest = sorted(repeated, key=lambda word: (-counts[numbers[word]], word))[:most_words]
    vocabulary = [*MARKS, *sorted(commonest)]
    renumber = np.full(len(numbers), UNKNOWN)
    renumber[[numbers[word] for word in vocabulary]] = np.arange(len(vocabulary))
    return vocabulary, renumber[run]


def _estimate(stream: Integers, size: int) -> list[_Order]:
    unigram_counts = np.bincount(stream, minlength=size) + 1.0
    unigram_counts[START] = NEVER
    words = np.arange(size)
    orders = [
        _Order(words, words, words, unigram_counts / unigram_counts.sum(), np.full(size, np.inf))
    ]
    # Which n-gram of the latest order ends at each position, or -1 if none fits in the sentence.
    ending = stream
    for _ in range(2):
        shorter = orders[-1]
        at = np.flatnonzero((ending[:-1] >= 0) & (stream[1:] != START)) + 1
        keys, first, inverse, counts = np.unique(
            ending[at - 1] * size + stream[at],
            return_index=True,
            return_inverse=True,
            return_counts=True,
        )
        context, suffix = keys // size, ending[at[first]]
        once, twice = np.sum(counts == 1) + 1, np.sum(counts == 2) + 1
        discount = once / (once + 2 * twice)
        freed = discount * np.bincount(context)[context]
        fallback = shorter.probability[suffix]
        probability = (counts - discount + freed * fallback) / np.bincount(context, counts)[context]
        # An n-gram's share of the relative entropy between the model with and without it.
        worth = (counts - discount) * np.abs(np.log(probability / fallback))
        orders.append(_Order(keys % size, context, suffix, probability, worth))
        ending = np.full(len(stream), -1)
        ending[at] = inverse
    return orders


def _write(vocabulary: list[str], orders: list[_Order], least_worth: float) -> str:
    kept = [order.worth >= least_worth for order in orders]
    kept[1][orders[2].context[kept[2]]] = True
    kept[1][orders[2].suffix[kept[2]]] = True

    lines = ["\\data\\", *(f"ngram {n}={keep.sum()}" for n, keep in enumerate(kept, 1))]
    names: dict[int, str] = {}
    for n, (order, keep) in enumerate(zip(orders, kept, strict=True), 1):
        back_offs = _back_offs(order, orders[n], kept[n]) if n < len(orders) else None
        indexes = np.flatnonzero(keep)
        words = (vocabulary[word] for word in order.word[indexes])
        names = {
            index: f"{names[context]} {word}" if n > 1 else word
            for index, context, word in zip(
                indexes.tolist(), order.context[indexes].tolist(), words, strict=True
            )
        }
        lines += ["", f"\\{n}-grams:"]
        logs = np.log10(order.probability)
        for index, name in names.items():
            back_off = f"\t{back_offs[index]:.3f}" if back_offs is not None else ""
            lines.append(f"{logs[index]:.3f}\t{name}{back_off}".removesuffix("\t0.000"))
    return "\n".join([*lines, "", "\\end\\", ""])


def _back_offs(shorter: _Order, longer: _Order, keep: NDArray[np.bool_]) -> Floats:
    """The log weights that make each context's probabilities sum to 1 again after pruning."""
    contexts, size = longer.context[keep], len(shorter.word)
    left = 1 - np.bincount(contexts, longer.probability[keep], size)
    left_below = 1 - np.bincount(contexts, shorter.probability[longer.suffix[keep]], size)
    weights: Floats = np.log10(np.maximum(left, NEVER) / np.maximum(left_below, NEVER))
    return weights
