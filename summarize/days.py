"""How much a day matters, from that day's reports alone."""

import math
from collections.abc import Sequence
from datetime import date

from newstext import Entity, group_copies
from summarize.reports import Report

# Days that an accepted article can tell weigh at least this; all others weigh less.
ACCEPTED = 1.0
REMEMBERED_AFTER = 7


def weigh_day(entity: Entity, day: date, reports: Sequence[Report]) -> float:
    """A product of the signs that a day matters, with copies counted once.

    Sentences name it along with the entity. Articles about the entity name it, and go on doing so.
    The day's own news is about the entity, and speaks of a turning point.
    """
    if not any(report.passages for report in reports):
        return 0.0
    joint = naming = recalled = remembered = attention = turning = 0.0
    for report, *_ in group_reports(reports):
        if report.references:
            lag = report.lag
            joint += report.joint_references
            naming += report.focus
            recalled += report.focus * (lag > 1)
            remembered += lag > REMEMBERED_AFTER
        attention += report.leads * report.focus**2
        turning += report.turning * report.focus
    signs = (joint, naming, recalled, remembered, 2 * turning)
    score = (math.prod(1 + sign for sign in signs) * math.sqrt(1 + 3 * attention)) ** 0.25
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


def _precedence(report: Report) -> tuple[bool, str, str]:
    return not report.passages, report.published, report.article


def importance(weight: float) -> float:
    """A weight on a scale of 0 to 1 that is the same for every entity."""
    return round(weight / (weight + 5), 2)
