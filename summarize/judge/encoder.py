"""Turns a sentence into numbers that stand for its meaning, with MiniLM (Wang et al., 2020)."""

import hashlib
import logging
import os
from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from newstext import Problem
from summarize.downloads import cached_folder, download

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
_BY_HAND = (
    f"Download {NETWORK} and {TOKENIZER} from huggingface.co/{REPOSITORY}, "
    "and set `encoder_model` to the folder."
)

log = logging.getLogger(__name__)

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
    tokenizer = Tokenizer.from_file(_checked(folder, TOKENIZER))
    tokenizer.padding, tokenizer.truncation = None, Truncation(MOST_TOKENS)
    tokenize = tokenizer.compile().encode
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(_checked(folder, NETWORK), options)

    @lru_cache(REMEMBERED)
    def encode(text: str) -> Meaning:
        ids = np.array([tokenize(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": 0 * ids + 1, "token_type_ids": 0 * ids}
        mean = session.run(None, inputs)[0][0].mean(axis=0)
        meaning: Meaning = mean / np.linalg.norm(mean)
        return meaning

    return encode


def locate_encoder(configured: Path | None = None, proxy: str = "") -> Path:
    """The folder that was chosen, or else one in the user's cache, fetched once."""
    try:
        return configured or cached_folder(f"encoder-{REVISION[:12]}", partial(_fetch, proxy))
    except (Problem, OSError) as error:
        raise Problem(f"The sentence encoder could not be fetched ({error}). {_BY_HAND}") from error


def _fetch(proxy: str, folder: Path) -> None:
    """The hub's own client would send telemetry and the user's token, and pass the proxy by."""
    hub = os.environ.get("HF_ENDPOINT", "").rstrip("/") or "https://huggingface.co"
    log.info("Fetching the sentence encoder (23 MB, once) from Hugging Face")
    for name, sha256 in SHA256.items():
        body = download(f"{hub}/{REPOSITORY}/resolve/{REVISION}/{name}", sha256, proxy)
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(body)


def _checked(folder: Path, name: str) -> Path:
    path = folder / name
    try:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise Problem(f"{path} cannot be read: {error.strerror}. {_BY_HAND}") from error
    if digest != SHA256[name]:
        raise Problem(f"{path} is damaged, or is not the encoder that the judge was trained on.")
    return path


def sketch(meaning: Meaning) -> str:
    """The sign of each number, in hexadecimal: enough to compare two meanings, and small."""
    import numpy as np

    return np.packbits(meaning > 0).tobytes().hex()


def likeness(first: str, second: str) -> float:
    """Of two sketches, from -1 to 1."""
    return 1 - 2 * (int(first, 16) ^ int(second, 16)).bit_count() / WIDTH
