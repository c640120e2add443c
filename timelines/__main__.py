"""Prepares the process, then runs the command."""

import gc

from timelines.runtime.tuning import tune_process


def main() -> None:
    tune_process()
    from timelines import cli

    try:
        cli.main()
    finally:
        gc.freeze()  # spares the interpreter a last, useless collection


if __name__ == "__main__":
    main()
