"""Finds spaCy's English model, which is not on PyPI, and fetches it once if need be.

Run as a program, it fetches the sentence encoder too.
"""

import asyncio
import importlib.util
import logging
import tempfile
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from newstext import Problem
from summarize.judge import encoder

NAME = "en_core_web_sm"
VERSION = "3.8.0"

log = logging.getLogger(__name__)


def locate_parser(configured: str | None = None) -> str:
    """A name or folder that `spacy.load` accepts."""
    if configured:
        return configured
    if importlib.util.find_spec(NAME):
        return NAME
    folder = user_cache_path("entity-timelines", ensure_exists=True) / f"{NAME}-{VERSION}"
    if not folder.exists():
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                _fetch(folder)
    return str(folder)


def _fetch(folder: Path) -> None:
    log.info("Fetching the English parser (13 MB, once) from conda-forge")
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        package = Path(scratch, "package")
        try:
            asyncio.run(_download(package))
        except Exception as error:  # rattler's errors share no base class
            raise Problem(
                f"The English parser could not be fetched ({error}). Install it with "
                f"`python -m spacy download {NAME}`, or set `parser_model` to a folder that has it."
            ) from error
        (package / "site-packages" / NAME / folder.name).rename(folder)


async def _download(destination: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    wanted = f"spacy-model-{NAME} =={VERSION}"
    [records] = await Gateway().query(["conda-forge"], ["noarch"], [wanted], recursive=False)
    await download_and_extract(Client(), records[0].url, destination, records[0].sha256)


if __name__ == "__main__":
    try:
        locate_parser()
        for name in encoder.SHA256:
            encoder.locate(name)
    except Problem as problem:
        raise SystemExit(str(problem)) from None
