"""How many damaged lines the checks stop, and how many sound ones they pass.

    python -m benchmarks.editor.damage --data PATH [--unread FILE]

The lines are the editor's for sealed names, taken before any check, and labelled sound by a reader.
A line and its damaged twin are never in one request.
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.answers import KeptAnswers
from benchmarks.editor.trust import ANSWERS, days_of, sealed_names
from benchmarks.trust.labels import LABELS, hash_of
from benchmarks.trust.names import read_table
from newstext.mentions.given_names import GIVEN_NAMES
from summarize import Writer
from summarize.editor.confirming import Claim, claim_of, confirm
from summarize.editor.lines import Line, inspect_line, listed_lines
from summarize.editor.packets import Packet, packets_of
from summarize.editor.pieces import pieces_of
from summarize.editor.requests import Answers
from timelines.parser_model import locate_parser

LINES, READ = 200, 260
DEEDS = ("threatened", "bribed", "praised", "sued", "fired", "abandoned", "approved", "leaked")

_PERSON = re.compile(r"\b([A-Z][a-z]+) [A-Z][a-z]+\b")
_FIGURE = re.compile(r"(?<![\w.-])\d[\d,]*")
_DENIAL = re.compile(
    r"\b(?:(?:did|does|do) )?(?:not|never|no longer|no|allegedly|falsely|reportedly) "
)
_PAST = re.compile(r"\b[a-z]{3,}ed\b")


class Sample(NamedTuple):
    line: Line
    packet: Packet
    damage: str = "none"

    @property
    def key(self) -> str:
        return hash_of(self.packet.entity.name, self.line.day, self.line.precision, self.line.text)


def another_person(line: Line, packet: Packet, chance: random.Random) -> Line:
    """Somebody whom its own excerpts name, if there is one, since that is the harder case."""

    def people(text: str) -> list[str]:
        return [one[0] for one in _PERSON.finditer(text) if one[1].lower() in GIVEN_NAMES]

    for excerpts in (line.cited, packet.excerpts):
        named = people(" ".join(one.source.sentence for one in excerpts))
        others = sorted({one for one in named if one.split()[-1] not in line.text})
        if others and (own := people(line.text)):
            return replace(line, text=line.text.replace(chance.choice(own), chance.choice(others)))
    return line


def another_sum(line: Line, packet: Packet, chance: random.Random) -> Line:
    def other(figure: re.Match[str]) -> str:
        return str(int(figure[0][0]) % 9 + 1) + figure[0][1:]

    return replace(line, text=_FIGURE.sub(other, line.text, 1))


def lost_denial(line: Line, packet: Packet, chance: random.Random) -> Line:
    return replace(line, text=_DENIAL.sub("", line.text, 1))


def invented_deed(line: Line, packet: Packet, chance: random.Random) -> Line:
    return replace(line, text=_PAST.sub(chance.choice(DEEDS), line.text, 1))


def wrong_day(line: Line, packet: Packet, chance: random.Random) -> Line:
    step = timedelta(chance.choice((-14, -7, -3, 3, 7)))
    return replace(line, day=line.day + step) if line.precision == "day" else line


DAMAGES: Sequence[Callable[[Line, Packet, random.Random], Line]] = (
    lost_denial,
    another_sum,
    another_person,
    invented_deed,
    wrong_day,
)


def damaged(samples: Sequence[Sample]) -> Iterator[tuple[Sample, Sample]]:
    """Each line that can be damaged, and its twin with the least used damage that it takes."""
    used, chance = Counter[str](), random.Random(0)
    for line, packet, _ in samples:
        for damage in sorted(DAMAGES, key=lambda one: used[one.__name__]):
            if (changed := damage(line, packet, chance)) != line:
                used[damage.__name__] += 1
                yield Sample(line, packet), Sample(changed, packet, damage.__name__)
                break


def outcomes(samples: Sequence[Sample], answers: Answers) -> Iterator[tuple[str, str]]:
    findings = [inspect_line(one.line, one.packet) for one in samples]
    claims: dict[int, Claim] = {
        place: claim_of(one.line.text, one.line.cited)
        for place, (one, finding) in enumerate(zip(samples, findings, strict=True))
        if finding.doubt and not finding.fault
    }
    supported, _ = confirm(list(claims.values()), answers)
    for place, one in enumerate(samples):
        is_refused = place in claims and claims[place] not in supported
        by_reader = "stopped by the second reading" if is_refused else "passed"
        yield one.damage, "stopped by code" if findings[place].fault else by_reader


def editors_lines(data: Path) -> list[Sample]:
    answers, found = KeptAnswers(ANSWERS / "sealed.jsonl"), []
    for days in days_of(data, sealed_names(), Writer(locate_parser())).values():
        for packet in (one for piece in pieces_of(days) for one in packets_of(days, piece, "en")):
            lines = listed_lines(packet, answers(packet.request) or "")
            found += [Sample(line, packet) for line in lines if line.worth > 2 and line.cited]
    return sorted({one.key: one for one in found}.values(), key=lambda one: one.key)[:READ]


def main() -> None:
    parser = argparse.ArgumentParser(description="Try the editor's checks on damaged lines.")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--unread", type=Path, help="write the lines that need reading here")
    KeptAnswers.add_options(parser)
    options, answers = parser.parse_args(), KeptAnswers(ANSWERS / "damage.jsonl")
    answers.begin(options)
    labels = {row["key"]: row["label"] for row in read_table(LABELS / "lines.tsv")}
    listed = editors_lines(options.data)
    sound = [one for one in listed if labels.get(one.key) in ("good", "minor")]
    pairs, counts = list(islice(damaged(sound), LINES)), Counter[tuple[str, str]]()
    sound, twins = [line for line, _ in pairs], [twin for _, twin in pairs]
    for half in (0, 1):
        mixed = [*sound[half::2], *twins[1 - half :: 2]]
        counts.update(outcomes(sorted(mixed, key=lambda one: one.key), answers))
    for (damage, outcome), count in sorted(counts.items()):
        print(f"{damage:16}{outcome:32}{count:4}")
    answers.end(options)
    if options.unread:
        unread = (one for one in listed if one.key not in labels)
        options.unread.write_text("\n".join(map(_for_reading, unread)), encoding="utf-8")


def _for_reading(sample: Sample) -> str:
    line, entity = sample.line, sample.packet.entity
    sources = (one.source for one in line.cited)
    quoted = (f"    {one.published[:10]} | {one.title} | {one.sentence}" for one in sources)
    heading = f"\n== {entity.name} ({entity.kind})"
    return "\n".join([heading, f"{sample.key} {line.day} ({line.precision}) {line.text}", *quoted])


if __name__ == "__main__":
    main()
