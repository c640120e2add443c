"""Prints every speed and memory figure as a row of a table. Run it on a quiet machine."""

import argparse
import gc
import tempfile
from pathlib import Path

from benchmarks.speed import disk, latency, sharing, team, throughput
from benchmarks.speed.corpus import Corpus
from timelines.runtime.tuning import tune_process

PARTS = {
    "stream": throughput.stream,
    "cores": throughput.cores,
    "update": latency.update,
    "names": throughput.names,
    "day": throughput.big_day,
    "serving": latency.serving,
    "team": team.team,
    "crawl": throughput.crawl,
    "kafka": throughput.kafka,
    "disk": disk.disk,
    "sharing": sharing.sharing,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds stream/")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    tune_process()

    corpus = Corpus(options.data)
    gc.freeze()
    print("| What | Measured | Target | From |\n|---|---:|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for part in options.only:
            for figure in PARTS[part](corpus, Path(folder)):
                print(figure.row(), flush=True)


if __name__ == "__main__":
    main()
