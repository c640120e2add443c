"""Settings of the interpreter that every process of ours wants."""

import gc
import os
import sys


def tune_process() -> None:
    """Call it before the heavy imports."""
    # Work is shared out by process; the numerical libraries' own threads would only compete.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # Pydantic would look through every installed package for its plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # Imports and batches make many objects and few cycles.
    gc.set_threshold(200_000)


def tune_worker() -> None:
    """A worker runs models and trains none."""
    tune_process()
    # LightGBM imports each of these that it finds, which is most of the time that it takes to load.
    sys.modules.update(dict.fromkeys(("matplotlib", "pandas", "pyarrow", "sklearn")))  # type: ignore[arg-type]
