"""How much a day matters, from that day's reports alone."""

from collections.abc import Sequence
from datetime import date

from newstext import Entity, group_copies
from summarize.reports import Report

# Days that an accepted article can tell weigh at least this; all others weigh less.
ACCEPTED = 1.0


def weigh_day(entity: Entity, day: date, reports: Sequence[Report]) -> float:
    """A day matters if many articles name it, along with the entity, and keep doing so."""
    if not any(report.passages for report in reports):
        return 0.0
    originals = [copies[0] for copies in group_reports(reports)]
    joint = sum(report.joint_references for report in originals)
    naming = [report for report in originals if report.references]
    spread = len({report.published[:10] for report in naming})
    score = ((1 + joint) * (1 + len(naming)) * (1 + spread)) ** (1 / 3)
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
