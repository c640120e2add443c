"""How the standing timelines of the news stream read.

    python -m benchmarks.reading --data PATH [--print] [--sample 100] [--entailment MODEL]

The checks are written apart from the summarizer's own rules, so that they can catch it out.
"""

import argparse
import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.stream_reports import read_milestones, read_stream
from newstext import Entity
from newstext.weights import cosine, vector
from newstext.words import STOP_WORDS, content_words, words
from summarize import Entry, Limits, Report, Writer
from summarize.pipeline import by_day, summarize_reports
from timelines.parser_model import locate_parser

_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
RELATIVE = re.compile(
    rf"\b(?:{_WEEKDAY}|yesterday|today|tonight|tomorrow"
    r"|(?:this|last|next) (?:morning|evening|night|week|weekend|month|year))\b",
    re.IGNORECASE,
)
DAY_WORDS = re.compile(
    rf"{_WEEKDAY}|yesterday|today|tonight|morning|afternoon|evening|night|late|early|earlier|last"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}|\d{1,4}|st|nd|rd|th"
)
PRONOUN = re.compile(r"\W*(?:\w+ ){0,1}?(?:he|she|they|it|his|her|their|this|that|we|i)\b", re.I)
PREVIEW = re.compile(r"\b(?:will|(?:is|are) (?:expected|scheduled|set|due) to|plans to)\b")
SPEECH = re.compile(r"\b(?:said|says|announc\w+|told|tweeted|warned|confirmed|declared|wrote)\b")
FURNITURE = re.compile(r"\?\W*$|https?:|[|@©]|Getty|Photo|Story Continued|Read more|^[A-Z ]{6,}")
QUOTATION = re.compile(r"“([^“”]+)”|\"([^\"]+)\"")
HEDGE = re.compile(r"\b(?:allegedly|reportedly|according to)\b")
REPEAT = 0.5


@dataclass(frozen=True)
class Line:
    entity: Entity
    entry: Entry
    timeline: Sequence[Entry]

    @property
    def text(self) -> str:
        return self.entry.text

    @property
    def original(self) -> str:
        return self.entry.sources[0].sentence


def names_entity(line: Line) -> bool:
    return any(name in line.text for name in (line.entity.name, *line.entity.aliases))


def is_preview(line: Line) -> bool:
    """A future that nobody is reported to have announced."""
    future = PREVIEW.search(line.text)
    return bool(future) and not SPEECH.search(line.text)


def has_loose_pronoun(line: Line) -> bool:
    opening = PRONOUN.match(line.text)
    return opening is not None and STOP_WORDS.issuperset(words(opening[0]))


def repeats_another(line: Line) -> bool:
    name = set(words(" ".join((line.entity.name, *line.entity.aliases))))
    own, *earlier = (
        vector(" ".join(word for word in words(entry.text) if word not in name))
        for entry in (line.entry, *line.timeline[: line.timeline.index(line.entry)])
    )
    return any(cosine(own, other) >= REPEAT for other in earlier)


def edits_quotation(line: Line) -> bool:
    sources = [" ".join(words(source.sentence)) for source in line.entry.sources]
    quoted = (" ".join(words(found[0])) for found in QUOTATION.finditer(line.text))
    return any(all(quotation not in source for source in sources) for quotation in quoted)


def loses_hedge(line: Line) -> bool:
    return bool(HEDGE.search(line.original)) and not HEDGE.search(line.text)


def kind_of_edit(line: Line) -> str:
    """A sentence that lost only day words, a dateline or small words is a copy."""

    def substance(text: str) -> set[str]:
        return {word for word in content_words(text) if not DAY_WORDS.fullmatch(word)}

    ours = substance(line.text)
    originals = [re.sub(r"^[A-Z ,.]{4,}|\([^)]*\)", "", s.sentence) for s in line.entry.sources]
    if any(substance(original) == ours for original in originals):
        return "copy"
    added = ours - substance(line.original)
    if not added:
        return "compressed"
    return "name for pronoun" if added <= set(words(line.entity.name)) else "fused"


def is_namesakes(line: Line, entities: Sequence[Entity]) -> bool:
    """Whether every mention, in the entry and its headline, may be of another tracked person."""
    full = [name for name in (line.entity.name, *line.entity.aliases) if " " in name]
    rivals = [other for other in namesakes(line.entity, entities) if other.name not in full]
    context = f"{line.text} {line.entry.sources[0].title} {line.original}"
    for rival in rivals:
        context = context.replace(rival.name, "\0")
    given = line.entity.name.split()[0]
    return "\0" in context and given not in context and not any(name in context for name in full)


def namesakes(entity: Entity, entities: Sequence[Entity]) -> list[Entity]:
    surnames = {alias for alias in entity.aliases if " " not in alias}
    others = (other for other in entities if other != entity)
    return [other for other in others if surnames & set(other.name.split())]


FAULTS: dict[str, Callable[[Line], object]] = {
    "does not name the entity": lambda line: not names_entity(line),
    "over 40 words": lambda line: len(line.text.split()) > 40,
    "no capital or full stop": lambda line: not re.match(r"[^a-z].*[.!][”\"’']?$", line.text),
    "relative day word": lambda line: RELATIVE.search(line.text),
    "unresolved pronoun": has_loose_pronoun,
    "preview": is_preview,
    "question or furniture": lambda line: FURNITURE.search(line.text),
    "repeats an earlier entry": repeats_another,
    "edited quotation": edits_quotation,
    "hedge left out": loses_hedge,
}


def write_lines(stream: Mapping[Entity, Sequence[Report]], writer: Writer) -> list[Line]:
    lines = []
    for entity, reports in stream.items():
        timeline = summarize_reports(by_day(reports), entity, Limits(), writer)
        lines += [Line(entity, entry, timeline) for entry in timeline]
    return lines


def measure(
    lines: Sequence[Line], entities: Sequence[Entity], data: Path
) -> Iterator[tuple[str, Sequence[object], int]]:
    """Each measure's name, the cases that it counts, and out of how many."""
    for name, has_fault in FAULTS.items():
        yield name, [line.text for line in lines if has_fault(line)], len(lines)
    for kind in ("copy", "compressed", "name for pronoun", "fused"):
        yield kind, [line.text for line in lines if kind_of_edit(line) == kind], len(lines)

    at_risk = [line for line in lines if namesakes(line.entity, entities)]
    doubtful = [(ln.entity.name, ln.text) for ln in at_risk if is_namesakes(ln, entities)]
    yield "perhaps about a namesake", doubtful, len(at_risk)

    timelines = {line.entity.name: line.timeline for line in lines}
    names = {entity.name for entity in entities}
    milestones = [found for found in read_milestones(data) if found.entity in names]
    missed = [found for found in milestones if not found.is_in(timelines.get(found.entity, ()))]
    yield "milestone missed", missed, len(milestones)


def not_entailed(lines: Sequence[Line], model: str) -> list[str]:
    """Entries that follow from none of their first sources, alone or the first two together."""
    from transformers import pipeline

    classify = pipeline("text-classification", model=model)

    def follows(line: Line) -> bool:
        sentences = [source.sentence for source in line.entry.sources[:3]]
        premises = dict.fromkeys([*sentences, " ".join(sentences[:2])])
        verdicts = (classify({"text": premise, "text_pair": line.text}) for premise in premises)
        return any(verdict["label"].lower() == "entailment" for verdict in verdicts)

    return [line.text for line in lines if not follows(line)]


def main() -> None:
    parser = argparse.ArgumentParser(description="Check how the stream's timelines read.")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--names", type=Path, help="follow these, and not the stream's own")
    parser.add_argument("--unfiltered", action="store_true", help="accept every article")
    parser.add_argument("--print", action="store_true", help="print every timeline")
    parser.add_argument("--cases", action="store_true", help="print what each fault counts")
    parser.add_argument("--sample", type=int, default=0, help="print so many entries at random")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--entailment", metavar="MODEL", help="needs torch and transformers")
    options = parser.parse_args()
    stream = read_stream(options.data, filtered=not options.unfiltered, names=options.names)
    lines = write_lines(stream, Writer(locate_parser()))

    for line in lines if options.print else ():
        print(f"{line.entity.name}\t{line.entry.date}\t{line.text}")
    for line in random.Random(options.seed).sample(lines, options.sample):
        print(f"{line.entity.name}, {line.entry.date}\n  {line.text}\n  from: {line.original}")
    rows = list(measure(lines, list(stream), options.data))
    if options.entailment:
        rows.append(("not entailed", not_entailed(lines, options.entailment), len(lines)))
    for name, cases, total in rows:
        print(f"{name:28}{len(cases):4} of {total:<4}{len(cases) / max(total, 1):7.1%}")
        if options.cases and name not in ("copy", "compressed"):
            print(*(f"    {case}\n" for case in cases), sep="", end="")


if __name__ == "__main__":
    main()
