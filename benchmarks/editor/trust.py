"""How far the sealed names' timelines can be trusted with an editor, and what they cost.

    python -m benchmarks.editor.trust --data PATH [--unread FILE]

A piece whose requests have no kept answer is quoted, as it would be in the service.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from benchmarks.answers import KeptAnswers
from benchmarks.trust.corpora import read_archives
from benchmarks.trust.measure import describe, list_unread
from benchmarks.trust.names import Name, read_names
from summarize import Limits, Writer, select
from summarize.editor.editing import Edited, Editor, edition_of
from summarize.editor.pieces import pieces_of
from summarize.pipeline import DaysAtHand
from timelines.parser_model import locate_parser

ANSWERS = Path(__file__).parent / "answers"


def days_of(data: Path, names: Sequence[Name], writer: Writer) -> dict[Name, DaysAtHand]:
    return {
        name: DaysAtHand(reports, name.entity, writer, articles=articles)
        for name, (reports, articles) in read_archives(data, names).items()
    }


def sealed_names() -> list[Name]:
    return [name for name in read_names() if name.sealed]


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure timelines that an editor has written.")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--unread", type=Path, help="write the timelines that need reading here")
    KeptAnswers.add_options(parser)
    options, answers = parser.parse_args(), KeptAnswers(ANSWERS / "sealed.jsonl")
    answers.begin(options)
    writer, editor = Writer(locate_parser()), Editor(answers)
    timelines, edited = {}, []
    for name, days in days_of(options.data, sealed_names(), writer).items():
        pieces = [editor.edit_piece(days, writer, one, Edited()) for one in pieces_of(days)]
        days.edition = edition_of(pieces)
        timelines[name] = select(days, Limits(extras=True))
        edited += pieces
    print(*describe(timelines), sep="\n")
    entries = [entry for timeline in timelines.values() for entry in timeline]
    print("wording:", dict(Counter(entry.wording for entry in entries)))
    print("precision:", dict(Counter(entry.precision for entry in entries)))
    faults = Counter(fault.partition(":")[0] for one in edited for fault in one.faults)
    print(f"lines: {sum(len(one.events) for one in edited)} passed; refused: {dict(faults)}")
    tokens = sum(request.tokens for request in answers.asked.values())
    print(f"tokens sent: {tokens:,}, or {tokens // len(edited):,} a piece")
    answers.end(options)
    if options.unread:
        options.unread.write_text("\n".join(list_unread(timelines)), encoding="utf-8")


if __name__ == "__main__":
    main()
