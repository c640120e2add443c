"""How well a sentence answers a question, by a MiniLM cross-encoder trained on MS MARCO.

The network is a plain BERT of six layers, which NumPy runs without a deep-learning library.
"""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from summarize.downloads import HubModel

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"
MODEL = HubModel(
    "model that ranks answers",
    "ranker_model",
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    {
        WEIGHTS: "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
        TOKENIZER: "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
    },
    megabytes=91,
)
LAYERS, HEADS = 6, 12
QUESTION_TOKENS, SENTENCE_TOKENS = 48, 96
REMEMBERED = 4000

Rank = Callable[[str, str], float]
Array: TypeAlias = "NDArray[np.float32]"


@cache
def load_ranker(folder: Path) -> Rank:
    """Gives the log-odds that a sentence answers a question: about -11 to 11."""
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(MODEL.checked(folder, TOKENIZER))
    tokenizer.padding = tokenizer.truncation = None
    tokenize = tokenizer.compile().encode
    network = _Bert(load_file(MODEL.checked(folder, WEIGHTS)))

    @lru_cache(REMEMBERED)
    def rank(question: str, sentence: str) -> float:
        *first, separator = tokenize(question).ids
        second = tokenize(sentence).ids[1:-1][:SENTENCE_TOKENS]
        return network.score([*first[:QUESTION_TOKENS], separator], [*second, separator])

    return rank


class _Bert:
    def __init__(self, weights: Mapping[str, Array]) -> None:
        self._weights = {name.removeprefix("bert."): array for name, array in weights.items()}

    def score(self, first: list[int], second: list[int]) -> float:
        import numpy as np

        places = {
            "word": first + second,
            "position": list(range(len(first + second))),
            "token_type": [0] * len(first) + [1] * len(second),
        }
        tables = (self._weights[f"embeddings.{k}_embeddings.weight"][v] for k, v in places.items())
        states = self._normed("embeddings", np.sum(list(tables), axis=0))
        for layer in range(LAYERS):
            # Only the first token's last state is read.
            wanted = states[:1] if layer == LAYERS - 1 else states
            states = self._layer(f"encoder.layer.{layer}", wanted, states)
        pooled = np.tanh(self._dense("pooler.dense", states))
        return round(float(self._dense("classifier", pooled)[0, 0]), 3)

    def _layer(self, name: str, wanted: Array, states: Array) -> Array:
        attended = self._attention(f"{name}.attention.self", wanted, states)
        wanted = self._added(f"{name}.attention.output", attended, wanted)
        widened = _gelu(self._dense(f"{name}.intermediate.dense", wanted))
        return self._added(f"{name}.output", widened, wanted)

    def _attention(self, name: str, wanted: Array, states: Array) -> Array:
        import numpy as np

        queries, keys, values = (
            self._dense(f"{name}.{part}", rows).reshape(len(rows), HEADS, -1).swapaxes(0, 1)
            for part, rows in (("query", wanted), ("key", states), ("value", states))
        )
        scores = queries @ keys.swapaxes(1, 2) / keys.shape[-1] ** 0.5
        shares = np.exp(scores - scores.max(-1, keepdims=True))
        mixed: Array = shares @ values / shares.sum(-1, keepdims=True)
        return mixed.swapaxes(0, 1).reshape(len(wanted), -1)

    def _added(self, name: str, change: Array, states: Array) -> Array:
        return self._normed(name, self._dense(f"{name}.dense", change) + states)

    def _dense(self, name: str, rows: Array) -> Array:
        return rows @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _normed(self, name: str, rows: Array) -> Array:
        rows = (rows - rows.mean(-1, keepdims=True)) / rows.std(-1, keepdims=True)
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        normed: Array = rows * scale + shift
        return normed


def _gelu(rows: Array) -> Array:
    """The usual approximation, since NumPy has no error function."""
    import numpy as np

    bent: Array = np.tanh(rows * (0.7978846 + 0.0356774 * rows * rows))
    return rows * (0.5 + 0.5 * bent)
