"""Stand-ins for conda-forge and Hugging Face, which serve the models that this machine has."""

import hashlib
import io
import tarfile
import zipfile

import spacy
import zstandard

from summarize.judge import encoder
from timelines.parser_model import NAME, PACKAGE, VERSION


def serve_encoder(room, host):
    """Returns the hub's address."""
    for name in encoder.SHA256:
        body = (encoder.locate_encoder() / name).read_bytes()
        room.serve(f"/{encoder.REPOSITORY}/resolve/{encoder.REVISION}/{name}", body, host)
    return room.url("", host)


def serve_parser(room, host, parser_model):
    """Returns the channel's address and the package's checksum."""
    is_package = spacy.util.is_package(parser_model)
    source = spacy.util.get_package_path(NAME) / f"{NAME}-{VERSION}" if is_package else parser_model
    files, package = io.BytesIO(), io.BytesIO()
    with tarfile.open(fileobj=files, mode="w") as tar:
        tar.add(source, f"site-packages/{NAME}/{NAME}-{VERSION}")
    with zipfile.ZipFile(package, "w") as packed:
        packed.writestr(f"pkg-{PACKAGE}.tar.zst", zstandard.compress(files.getvalue(), 1))
    room.serve(f"/{PACKAGE}.conda", package.getvalue(), host)
    return room.url("", host), hashlib.sha256(package.getvalue()).hexdigest()
