"""Turns a sentence into numbers that stand for its meaning, with MiniLM (Wang et al., 2020)."""

import os
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from summarize.downloads import HubModel

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
NETWORK, TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
SHA256 = {
    NETWORK: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
WIDTH = 384
MOST_TOKENS = 64
REMEMBERED = 4000

_MODEL = HubModel("sentence encoder", "encoder_model", REPOSITORY, REVISION, SHA256, 23)
locate_encoder = _MODEL.locate

Meaning: TypeAlias = "NDArray[np.float32]"
Encode = Callable[[str], Meaning]


@cache
def load_encoder(folder: Path | None = None) -> Encode:
    """One sentence a call, since padding in a batch changes the last bits."""
    # ONNX Runtime reports its use to its maker, unless this is set before it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import numpy as np
    import onnxruntime
    from tokenizers import Tokenizer, Truncation

    folder = locate_encoder(folder)
    tokenizer = Tokenizer.from_file(_MODEL.checked(folder, TOKENIZER))
    tokenizer.padding, tokenizer.truncation = None, Truncation(MOST_TOKENS)
    tokenize = tokenizer.compile().encode
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(_MODEL.checked(folder, NETWORK), options)

    @lru_cache(REMEMBERED)
    def encode(text: str) -> Meaning:
        ids = np.array([tokenize(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": 0 * ids + 1, "token_type_ids": 0 * ids}
        mean = session.run(None, inputs)[0][0].mean(axis=0)
        meaning: Meaning = mean / np.linalg.norm(mean)
        return meaning

    return encode


def sketch(meaning: Meaning) -> str:
    """The sign of each number, in hexadecimal: enough to compare two meanings, and small."""
    import numpy as np

    return np.packbits(meaning > 0).tobytes().hex()


def likeness(first: str, second: str) -> float:
    """Of two sketches, from -1 to 1."""
    return 1 - 2 * (int(first, 16) ^ int(second, 16)).bit_count() / WIDTH
