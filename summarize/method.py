"""What made a report, a weight or a draft. The service makes them again when this changes."""

import hashlib

from summarize.judge.encoder import REVISION
from summarize.judge.linear import MODELS

# Raise this whenever the code would give other output from the same articles. A test checks.
CODE = 19


def _fingerprint() -> str:
    digest = hashlib.sha256(REVISION.encode())
    for path in sorted(MODELS.iterdir()):
        digest.update(path.read_bytes())
    return f"{CODE}-{digest.hexdigest()[:12]}"


METHOD = _fingerprint()
