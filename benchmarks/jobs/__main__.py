"""Times every job on a small and a large store, and prints the slowest first."""

import argparse
import re
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.jobs import commands, functions, routes
from benchmarks.jobs.bench import Timing, time_all
from benchmarks.jobs.samples import filled_stores, publisher
from benchmarks.loopback import serving
from timelines.runtime.tuning import tune_process


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds stream/ and companies/")
    parser.add_argument("--stores", type=Path, help="a folder that keeps the two stores")
    parser.add_argument("--only", default="", help="a pattern that the job's title must have")
    options = parser.parse_args()
    tune_process()

    every = [*commands.JOBS, *routes.jobs(), *functions.JOBS]
    jobs = [job for job in every if re.search(options.only, job.title)]
    with tempfile.TemporaryDirectory() as scratch, serving(publisher) as port:
        stores = filled_stores(options.data, options.stores or Path(scratch))
        small, large = (time_all(jobs, store, Path(scratch), port) for store in stores)

    print("| Job | Small store | Again | Large store | Again |\n|---|---:|---:|---:|---:|")
    for title in sorted(large, key=lambda title: -large[title].first):
        print(f"| `{title}` | {_cells(small[title])} | {_cells(large[title])} |")
    for reason, names in (commands.LEFT_OUT | routes.LEFT_OUT).items():
        print(f"\nNot timed, since {reason}: {_listed(names)}.")
    if any(one.failure for one in (*small.values(), *large.values())):
        sys.exit("Some jobs failed.")


def _cells(timing: Timing) -> str:
    if timing.failure:
        return f"**failed** | {timing.failure}"
    return f"{timing.first:.2f} | " + ("" if timing.again is None else f"{timing.again:.2f}")


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


if __name__ == "__main__":
    main()
