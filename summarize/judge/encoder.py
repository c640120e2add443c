"""Turns a sentence into numbers that stand for its meaning, with MiniLM (Wang et al., 2020)."""

import hashlib
import os
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from newstext import Problem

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

    tokenizer = Tokenizer.from_file(locate(TOKENIZER, folder))
    tokenizer.padding, tokenizer.truncation = None, Truncation(MOST_TOKENS)
    tokenize = tokenizer.compile().encode
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(locate(NETWORK, folder), options)

    @lru_cache(REMEMBERED)
    def encode(text: str) -> Meaning:
        ids = np.array([tokenize(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": 0 * ids + 1, "token_type_ids": 0 * ids}
        mean = session.run(None, inputs)[0][0].mean(axis=0)
        meaning: Meaning = mean / np.linalg.norm(mean)
        return meaning

    return encode


def locate(name: str, folder: Path | None = None) -> Path:
    """One of the encoder's files: in `folder`, or else in the user's cache, fetched once."""
    try:
        path = folder / name if folder else _fetch(name)
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    except Exception as error:  # the hub's and its HTTP client's errors share no base class
        raise Problem(
            f"The sentence encoder's {name} could not be had ({error}). Download {NETWORK} and "
            f"{TOKENIZER} from huggingface.co/{REPOSITORY}, and set `encoder_model` to the folder."
        ) from error
    if digest != SHA256[name]:
        raise Problem(f"{path} is damaged, or is not the encoder that the judge was trained on.")
    return path


def _fetch(name: str) -> Path:
    from huggingface_hub import hf_hub_download

    # A revision that is cached is served with no request.
    return Path(hf_hub_download(REPOSITORY, name, revision=REVISION))


def sketch(meaning: Meaning) -> str:
    """The sign of each number, in hexadecimal: enough to compare two meanings, and small."""
    import numpy as np

    return np.packbits(meaning > 0).tobytes().hex()


def likeness(first: str, second: str) -> float:
    """Of two sketches, from -1 to 1."""
    return 1 - 2 * (int(first, 16) ^ int(second, 16)).bit_count() / WIDTH
