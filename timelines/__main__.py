"""Prepares the process, then runs the command."""

import gc
import sys

from timelines.runtime.tuning import tune_process, tune_worker

# These may write a day, as a worker does, but train nothing and read no table.
_LIKE_WORKERS = ("show", "search", "connections", "side-by-side", "brief", "mute", "why", "mcp")


def main() -> None:
    command = sys.argv[3:4] if sys.argv[1:2] == ["--home"] else sys.argv[1:2]
    (tune_worker if command and command[0] in _LIKE_WORKERS else tune_process)()
    from timelines import cli

    try:
        cli.main()
    finally:
        gc.freeze()  # spares the interpreter a last, useless collection


if __name__ == "__main__":
    main()
