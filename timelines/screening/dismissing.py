"""Setting a finding aside, and taking that back."""

from typing import get_args

from newstext import Problem
from newstext.cleaning import clean_line
from timelines.errors import NotFound
from timelines.screening.subjects import Given, subjects_from
from timelines.screening.verdicts import screen
from timelines.service import Service
from timelines.store.screening import dismissals
from timelines.store.screening.dismissals import Dismissal, Reason

__all__ = ["LONGEST_NOTE", "REASONS", "Dismissal", "Reason", "dismiss", "restore"]

LONGEST_NOTE = 1000
REASONS: dict[Reason, str] = {"not-them": "Not them", "not-adverse": "Not adverse"}


def dismiss(service: Service, name: Given, id: str, reason: Reason, note: str = "") -> Dismissal:
    """Set aside the finding with this id, for good. To do it again changes its reason and note."""
    if reason not in REASONS:
        raise Problem(f"The reason must be {' or '.join(get_args(Reason))}.")
    if len(note := clean_line(note)) > LONGEST_NOTE:
        raise Problem(f"A note may have at most {LONGEST_NOTE:,} characters.")
    [screened] = screen(service, [name]).subjects
    known = [*(one.finding for one in screened.dismissed), *screened.findings]
    # An earlier or clearer report may have come to lead the finding since its id was shown.
    holders = sorted((one for one in known if id in one.evidence), key=lambda one: one.id != id)
    if not holders:
        raise NotFound(f"{screened.name} has no finding '{clean_line(id)[:40]}'.")
    made = Dismissal(holders[0], reason, note, service.clock(), screened.subject.description)
    with service.database.write() as connection:
        dismissals.save(connection, screened.subject.key, made)
    return made


def restore(service: Service, name: Given, id: str) -> None:
    """Take a dismissal back."""
    [subject] = subjects_from(service, [name])
    with service.database.write() as connection:
        if not dismissals.remove(connection, subject.key, clean_line(id)):
            raise NotFound(f"{subject.name} has no dismissed finding '{clean_line(id)[:40]}'.")
