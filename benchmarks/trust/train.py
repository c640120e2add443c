"""Trains the judge, and writes it into `summarize/judge/models`.

    python -m benchmarks.trust.train --data PATH

Every figure that it prints is for names that the model in question had not seen.
"""

import argparse
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold

from benchmarks.trust import corpora
from benchmarks.trust.corpora import Days
from benchmarks.trust.labels import (
    LABELS,
    Label,
    Sighting,
    find_sightings,
    hash_of,
    sentence_labels,
)
from benchmarks.trust.names import Name, milestones_of, read_names, read_table
from newstext import Entity
from summarize import Draft
from summarize.english.parsing import load_parser
from summarize.english.wording import apply_cuts
from summarize.events.days import day_signs
from summarize.events.evidence import word_signs
from summarize.events.promise import promise_signs
from summarize.events.reports import rated, setting_of
from summarize.judge.encoder import Meaning, load_encoder
from summarize.judge.fitting import FOLDS, fit_judge, fit_linear, fit_ranking
from summarize.judge.linear import Question
from summarize.judge.signs import Signs
from summarize.judge.verdicts import QUESTIONS, load_judge
from summarize.timeline import Period
from summarize.write.sameness import pair_signs
from summarize.write.shortening import allowed_cuts, cut_signs
from summarize.write.sourcing import find_agreeing
from summarize.write.versions import Version, read_version, version_signs
from summarize.write.writer import make_draft
from timelines.parser_model import locate_parser

Timelines = Sequence[tuple[Entity, Days]]
Examples = list[tuple[Signs, float, str]]


def train(followed: Mapping[Name, Days], others: Timelines, held_out: Timelines) -> None:
    """Each step uses the models of the steps before it."""
    timelines = [*((name.entity, days) for name, days in followed.items()), *others]
    train_promise(timelines)
    for entity, days in (*timelines, *held_out):
        for day, reports in days.items():
            days[day] = [rated(entity, report) for report in reports]
    train_days(followed)
    train_verdicts(timelines)
    check_verdicts(held_out)
    train_pairs(timelines)
    train_cuts(timelines)


def train_promise(timelines: Timelines) -> None:
    labels = sentence_labels()
    examples: Examples = []
    for one in find_sightings(timelines, set(labels)):
        entity, label = one.evidence.entity, labels[one.key]
        signs = promise_signs(entity.kind, setting_of(one.witness.report), *one.witness.passage[:5])
        examples.append((signs, label.is_sound * (0.25, 0.25, 0.75, 1.0)[label.worth], entity.name))
    _fit("promise", examples, freedom=1.0)


def train_days(followed: Mapping[Name, Days]) -> None:
    kinds: tuple[tuple[Question, bool], ...] = (("name-day", False), ("topic-day", True))
    for question, is_topic in kinds:
        contests = []
        for name, days in followed.items():
            if (name.entity.kind == "topic") == is_topic:
                exact = (period for period in sorted(days) if period.precision == "day")
                told = [day for day in exact if any(report.passages for report in days[day])]
                listed = {Period(milestone.day) for milestone in milestones_of(name)}
                signs = [day_signs(days[day]) for day in told]
                contests.append((signs, [day in listed for day in told]))
        model = fit_ranking([contest for contest in contests if contest[0]])
        model.save(question)
        print(f"{question}: {sum(sum(won) for _, won in contests)} milestones, {model.weights}")


def train_verdicts(timelines: Timelines) -> None:
    signs, meanings, labels, names = _read_sentences(timelines)
    answers = np.array(
        [
            label.answers(names_its_day=bool(seen.measures["names its day"]))
            for label, seen in zip(labels, signs, strict=True)
        ],
        float,
    )
    judge, unseen = fit_judge(signs, meanings, answers, [label.type for label in labels], names)
    judge.save()
    areas = (f"{q} {_auc(answers[:, n], unseen[:, n]):.3f}" for n, q in enumerate(QUESTIONS))
    print(f"verdicts: {len(signs)} labels, AUC {', '.join(areas)}")


def check_verdicts(timelines: Timelines) -> None:
    signs, meanings, labels, _ = _read_sentences(timelines)
    verdicts = [load_judge().judge(*seen) for seen in zip(signs, meanings, strict=True)]
    sound = _auc([label.is_sound for label in labels], [verdict.sound for verdict in verdicts])
    worth = _auc([label.value for label in labels], [verdict.worth for verdict in verdicts])
    pairs = zip(labels, verdicts, strict=True)
    typed = np.mean([label.type == verdict.type for label, verdict in pairs if label.worth > 1])
    figures = f"AUC sound {sound:.3f}, worth {worth:.3f}; type right {typed:.2f}"
    print(f"on t17 and entities: {len(signs)} labels, {figures}")


def train_pairs(timelines: Timelines) -> None:
    rows = list(read_table(LABELS / "pairs.tsv"))
    keys = {row[side] for row in rows for side in ("first", "second")}
    found = {one.key: one for one in find_sightings(timelines, keys)}
    pairs = [
        (found[row["first"]], found[row["second"]], float(row["same"]))
        for row in rows
        if row["first"] in found and row["second"] in found
    ]
    of_one_day: Examples = [
        (word_signs(first.witness, second.witness), same, first.evidence.entity.name)
        for first, second, same in pairs
        if first.evidence is second.evidence
    ]
    _fit("same-words", of_one_day, without="same cluster")
    drafts = {key: _draft(one) for key, one in found.items()}
    of_any_day: Examples = [
        (
            pair_signs(drafts[a.key], drafts[b.key], (_day(a) - _day(b)).days),
            same,
            a.evidence.entity.name,
        )
        for a, b, same in pairs
    ]
    _fit("same-event", of_any_day, without="meaning")


def train_cuts(timelines: Timelines) -> None:
    rows = list(read_table(LABELS / "cuts.tsv"))
    labels = {(row["key"], row["edit"]): row["verdict"] for row in rows}
    found = []
    for one in find_sightings(timelines, {row["key"] for row in rows}):
        version = _version(one)
        for cut in allowed_cuts(version):
            text = apply_cuts(version.sentence.text, [*version.cuts, cut])
            if verdict := labels.get((one.key, hash_of(text))):
                signs = cut_signs(one.evidence, version, cut)
                found.append((signs, verdict, one.evidence.entity.name))
    _fit("cut-helps", [(s, v == "better", n) for s, v, n in found])
    _fit("cut-harms", [(s, v == "harmful", n) for s, v, n in found])


def _fit(question: Question, examples: Examples, freedom: float = 1.0, without: str = "") -> None:
    """Save the model, and say how it does, also `without` one of its measures."""
    signs, targets, names = map(list, zip(*examples, strict=True))
    fit_linear(signs, targets, freedom).save(question)

    def auc_of(seen: list[Signs]) -> float:
        chances = np.zeros(len(seen))
        for known, unseen in GroupKFold(FOLDS).split(targets, groups=names):
            model = fit_linear([seen[n] for n in known], [targets[n] for n in known], freedom)
            chances[unseen] = [model.chance(seen[n]) for n in unseen]
        return _auc(targets, chances)

    figures = f"{question}: {len(signs)} labels, AUC {auc_of(signs):.3f}"
    if without:
        blind = [one._replace(measures={**one.measures, without: 0.0}) for one in signs]
        figures += f", without '{without}' {auc_of(blind):.3f}"
    print(figures)


def _read_sentences(
    timelines: Timelines,
) -> tuple[list[Signs], list[Meaning], list[Label], list[str]]:
    labels, encode = sentence_labels(), load_encoder()
    signs, meanings, found, names = [], [], [], []
    for one in find_sightings(timelines, set(labels)):
        version = _version(one)
        signs.append(version_signs(one.evidence, version))
        meanings.append(encode(version.anonymous))
        found.append(labels[one.key])
        names.append(one.evidence.entity.name)
    return signs, meanings, found, names


def _version(one: Sighting) -> Version:
    return read_version(one.witness, load_parser(locate_parser()))


def _draft(one: Sighting) -> Draft:
    version = _version(one)
    meaning = load_encoder()(version.anonymous)
    verdict = load_judge().judge(version_signs(one.evidence, version), meaning)
    return make_draft(version, verdict, meaning, find_agreeing(one.evidence, one.witness))


def _day(one: Sighting) -> date:
    return one.witness.report.day


def _auc(targets: ArrayLike, scores: ArrayLike) -> float:
    return float(roc_auc_score(np.asarray(targets, float) >= 0.5, scores))


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the summarizer's judge.")
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    followed = corpora.read_days(data, [name for name in read_names() if name.may_teach])
    others = [*corpora.read_wikinews(data), *corpora.read_fiction()]
    train(followed, others, list(corpora.read_evaluation_corpora(data)))


if __name__ == "__main__":
    main()
