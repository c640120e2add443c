"""Prints what each job costs with a tenth of the history, and with all of it."""

import argparse
import gc
import json
import shutil
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.speed.corpus import Corpus
from benchmarks.year import history, jobs
from timelines.runtime.tuning import tune_process

MILLION = 1_000_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds stream/")
    parser.add_argument("--stores", type=Path, required=True, help="where they are kept, for today")
    parser.add_argument("--articles", type=int, default=300_000)
    parser.add_argument("--fill-only", action="store_true", help="measure no job yet")
    options = parser.parse_args()
    tune_process()

    corpus, sizes = Corpus(options.data), (options.articles // 10, options.articles)
    gc.freeze()
    end = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    readings = [_filled(options.stores / f"{end:%F}-{size}", corpus, size, end) for size in sizes]
    if not options.fill_only:
        with tempfile.TemporaryDirectory() as scratch:
            homes = [Path(scratch, str(size)) for size in sizes]
            for home, found in zip(homes, readings, strict=True):
                shutil.copytree(options.stores / f"{end:%F}-{home.name}", home)
                found += jobs.commands(home, corpus, end)
            for found, of_pages in zip(readings, jobs.pages(homes, corpus, end), strict=True):
                found += of_pages
    _print(sizes, readings)


def _filled(home: Path, corpus: Corpus, size: int, end: datetime) -> list[jobs.Reading]:
    """What filling cost. A store that is already full is not filled again."""
    record = home / "filled.json"
    if not record.exists():
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir(parents=True)
        cost = history.fill(home, corpus, size, end)
        record.write_text(json.dumps(vars(cost)))
    spent = json.loads(record.read_bytes())
    return [("Reading it all, CPU s", spent["cpu"]), ("Peak memory then, MB", spent["memory"])]


def _print(sizes: tuple[int, int], readings: list[list[jobs.Reading]]) -> None:
    """A million lies on the straight line through the two sizes, unless that line falls."""
    print(f"| What | At {sizes[0]:,} | At {sizes[1]:,} | Ratio | At a million, on paper |")
    print("|---|---:|---:|---:|---:|")
    for (what, small), (_, large) in zip(*readings, strict=True):
        slope = max(0.0, large - small) / (sizes[1] - sizes[0])
        million = large + slope * (MILLION - sizes[1])
        cells = *map(_number, (small, large)), f"{large / small:.2f}", _number(million)
        print("|", " | ".join([what, *cells]), "|")


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"


if __name__ == "__main__":
    main()
