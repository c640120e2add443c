"""How much a day matters, from that day's reports alone."""

import math
from collections.abc import Sequence

from newstext import Entity, group_copies
from summarize.events.reports import Report
from summarize.judge.linear import shipped
from summarize.judge.signs import Signs

# Days that an accepted article can tell weigh at least this; all others weigh less.
ACCEPTED = 1.0
REMEMBERED_AFTER = 7
# How much a day's coverage counts beside the strength of its best line, which multiplies it.
TEMPER = 0.7
# The weight whose importance is one half: about that of one good report of a big event.
MIDDLING = 49


def day_weight(entity: Entity, reports: Sequence[Report]) -> float:
    """A product of the signs that a day matters, each to a power learned from milestones."""
    if not any(report.passages for report in reports):
        return 0.0
    model = shipped("topic-day" if entity.kind == "topic" else "name-day")
    score = math.exp(TEMPER * model.score(day_signs(reports)))
    if any(report.passages and report.accepted for report in reports):
        return round(ACCEPTED + score, 6)
    return round(score / (1 + score), 6)


def day_signs(reports: Sequence[Report]) -> Signs:
    """Logarithms of counts, in which copies count once."""
    if reports[0].precision != "day":  # a month's sentences tell many things, so one stands for all
        reports = [min(reports, key=lambda one: (-_promise(one), _precedence(one)))]
    originals = [report for report, *_ in group_reports(reports)]
    naming = [report for report in originals if report.references]
    promises = list(map(_promise, originals))
    counts = {
        "sentences that name day and entity": sum(r.joint_references for r in naming),
        "articles that name the day": sum(r.focus for r in naming),
        "articles that recall it": sum(r.focus for r in naming if r.lag > 1),
        "articles that remember it": sum(r.lag > REMEMBERED_AFTER for r in naming),
        "attention on the day": sum(3 * r.focus**2 for r in originals if r.leads),
        "promise of all": 3 * math.fsum(promise**2 for promise in promises),
        "best promise": 10 * max(promises),
    }
    return Signs({name: math.log1p(count) for name, count in counts.items()})


def _promise(report: Report) -> float:
    return max((passage.promise for passage in report.passages), default=0.0)


def group_reports(reports: Sequence[Report]) -> list[list[Report]]:
    """Syndicated copies together, the original first, in an order that arrival cannot change."""
    ordered = sorted(reports, key=_precedence)
    groups: dict[int, list[Report]] = {}
    labels = group_copies([report.fingerprint for report in ordered])
    for label, report in zip(labels, ordered, strict=True):
        groups.setdefault(label, []).append(report)
    return list(groups.values())


def _precedence(report: Report) -> tuple[bool, str, str]:
    return not report.passages, report.published, report.article


def weight_at(importance: float) -> float:
    """The weight that has this importance, which is below 1."""
    return round(MIDDLING * (importance / (1 - importance)) ** 2, 6)


def importance(weight: float) -> float:
    """A weight on a scale of 0 to 1 that is the same for every entity."""
    return round(1 / (1 + math.sqrt(MIDDLING / weight)), 2) if weight else 0.0
