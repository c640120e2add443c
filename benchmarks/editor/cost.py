"""The tokens that a year of the busiest name sends.

python -m benchmarks.editor.cost --data PATH
"""

import argparse
from collections import Counter
from pathlib import Path

from benchmarks.answers import KeptAnswers
from benchmarks.editor.trust import ANSWERS
from benchmarks.trust.corpora import read_days
from benchmarks.trust.names import read_names
from summarize import Writer
from summarize.editor.lines import read_packet
from summarize.editor.packets import packets_of
from summarize.editor.pieces import pieces_of
from summarize.pipeline import DaysAtHand, by_period
from timelines.parser_model import locate_parser

BUSIEST, YEAR = "Donald Trump", 2017


def main() -> None:
    parser = argparse.ArgumentParser(description="Count the tokens of a busy name's year.")
    parser.add_argument("--data", type=Path, required=True)
    KeptAnswers.add_options(parser)
    options, answers = parser.parse_args(), KeptAnswers(ANSWERS / "busiest.jsonl")
    answers.begin(options)
    names = [name for name in read_names() if name.entity.name == BUSIEST]
    [(name, periods)] = read_days(options.data, names).items()
    reports = [r for listed in periods.values() for r in listed if r.published_day.year == YEAR]
    days = DaysAtHand(by_period(reports), name.entity, Writer(locate_parser()))
    for piece in pieces_of(days):
        for packet in packets_of(days, piece, "en"):
            read_packet(packet, answers)
    tokens = Counter[str]()
    for request in answers.asked.values():
        tokens[request.name] += request.tokens
    articles = len({report.article for report in reports})
    print(f"{articles:,} articles of {YEAR}: {tokens.total():,} tokens, {dict(tokens)}")
    answers.end(options)


if __name__ == "__main__":
    main()
