"""Finds spaCy's English model, which is not on PyPI, and fetches it once if need be.

Run as a program, it fetches the sentence encoder and the model that ranks answers too.
"""

import io
import logging
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from newstext import Problem
from summarize.downloads import cached_folder, download
from summarize.judge import ranker
from summarize.judge.encoder import locate_encoder
from timelines.settings import load_settings

NAME = "en_core_web_sm"
VERSION = "3.8.0"
PACKAGE = f"spacy-model-{NAME}-{VERSION}-pyhd8ed1ab_0"
CHANNEL = "https://conda.anaconda.org/conda-forge/noarch"
SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"

log = logging.getLogger(__name__)


def locate_parser(configured: str | None = None, proxy: str = "") -> str:
    """A name or folder that `spacy.load` accepts."""
    if configured:
        return configured
    if find_spec(NAME):
        return NAME
    try:
        return str(cached_folder(f"{NAME}-{VERSION}", partial(_fetch, proxy)))
    except (Problem, OSError) as error:
        raise Problem(
            f"The English parser could not be fetched ({error}). Install it with "
            f"`python -m spacy download {NAME}`, or set `parser_model` to a folder that has it."
        ) from error


def _fetch(proxy: str, folder: Path) -> None:
    """A conda package is a zip file, with its own files in a compressed tar file."""
    import tarfile
    import zipfile

    import zstandard

    log.info("Fetching the English parser (13 MB, once) from conda-forge")
    package = zipfile.ZipFile(io.BytesIO(download(f"{CHANNEL}/{PACKAGE}.conda", SHA256, proxy)))
    model = Path("site-packages", NAME, folder.name)
    with (
        zstandard.open(io.BytesIO(package.read(f"pkg-{PACKAGE}.tar.zst"))) as unpacked,
        tarfile.open(fileobj=unpacked, mode="r|") as files,
    ):
        for member in files:
            if model in Path(member.name).parents and (file := files.extractfile(member)):
                target = folder / Path(member.name).relative_to(model)
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(file.read())


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    for fetching in (log, logging.getLogger("summarize")):
        fetching.setLevel(logging.INFO)
    try:
        settings = load_settings(None)
        locate_parser(settings.parser_model, settings.proxy)
        locate_encoder(settings.encoder_model, settings.proxy)
        ranker.MODEL.locate(settings.ranker_model, settings.proxy)
    except Problem as problem:
        raise SystemExit(str(problem)) from None
