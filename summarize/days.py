"""How much a day matters, from that day's reports alone."""

from collections.abc import Sequence
from datetime import date

from newstext import Entity, group_copies
from summarize.reports import Report

# Days that an accepted article can tell weigh at least this; all others weigh less.
ACCEPTED = 1.0
REMEMBERED_AFTER = 7


def weigh_day(entity: Entity, day: date, reports: Sequence[Report]) -> float:
    """A geometric mean of four signs that a day matters, with copies counted once.

    Sentences name it along with the entity; articles about the entity name it; articles still do
    so a week later; and the day's own news is about the entity.
    """
    if not any(report.passages for report in reports):
        return 0.0
    joint = naming = remembered = attention = 0.0
    for report, *_ in group_reports(reports):
        if report.references:
            joint += report.joint_references
            naming += report.focus
            remembered += report.lag > REMEMBERED_AFTER
        if report.leads:
            attention += report.focus**2
    product = (1 + joint) * (1 + naming) * (1 + remembered) * (1 + 3 * attention) ** 0.5
    score = product ** (1 / 3.5)
    if any(report.passages and report.accepted for report in reports):
        return round(float(ACCEPTED + score), 6)
    return round(float(score / (1 + score)), 6)


def group_reports(reports: Sequence[Report]) -> list[list[Report]]:
    """Syndicated copies together, the original first, in an order that arrival cannot change."""
    ordered = sorted(reports, key=_precedence)
    groups: dict[int, list[Report]] = {}
    labels = group_copies([report.fingerprint for report in ordered])
    for label, report in zip(labels, ordered, strict=True):
        groups.setdefault(label, []).append(report)
    return list(groups.values())


def _precedence(report: Report) -> tuple[bool, bool, str, str]:
    return not report.accepted, not report.passages, report.published, report.article


def importance(weight: float) -> float:
    """A weight on a scale of 0 to 1 that is the same for every entity."""
    return round(weight / (weight + 5), 2)
