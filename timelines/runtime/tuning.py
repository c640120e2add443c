"""Settings of the interpreter that every process of ours wants."""

import gc
import os


def tune_process() -> None:
    """Call it before the heavy imports."""
    # Work is shared out by process; the numerical libraries' own threads would only compete.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # Imports and batches make many objects and few cycles.
    gc.set_threshold(200_000)
