"""The findings that users have set aside."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Connection, delete, select

from summarize.adverse.findings import Finding
from timelines.store.engine.database import put
from timelines.store.screening.tables import dismissals

Reason = Literal["not-them", "not-adverse"]


@dataclass(frozen=True)
class Dismissal:
    """A finding that a user has set aside."""

    finding: Finding
    """The finding, as it was then."""
    reason: Reason
    """Whether it is about somebody else, or does not count against the subject."""
    note: str
    """What the user wrote."""
    at: datetime
    """When it was dismissed."""
    description: str = ""
    """The description under which the subject was screened, if it is not followed."""

    def applies_to(self, description: str) -> bool:
        """What is not about one bearer of a name may be about another, described otherwise."""
        return len({self.description, description} - {""}) < 2

    def covers(self, finding: Finding) -> bool:
        """Further reports of it stay dismissed. A later stage of the matter does not."""
        known = self.finding.evidence
        if finding.evidence <= known:
            return True
        articles = {(one.url, one.published, one.title) for one in self.finding.sources}
        if self.reason == "not-them":
            shared = ((one.url, one.published, one.title) in articles for one in finding.sources)
            return any(shared) or bool(finding.evidence & known)
        return bool(finding.evidence & known) and finding.standing == self.finding.standing

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "finding": self.finding.to_json(), "at": self.at.isoformat()}


def of(connection: Connection, subject: str) -> list[Dismissal]:
    query = select(dismissals).where(dismissals.c.subject == subject)
    return [
        Dismissal(Finding.from_json(row.finding), row.reason, row.note, row.at, row.description)
        for row in connection.execute(query.order_by(dismissals.c.at, dismissals.c.id))
    ]


def save(connection: Connection, subject: str, dismissal: Dismissal) -> None:
    keys = {"subject": subject, "id": dismissal.finding.id}
    put(connection, dismissals, [vars(dismissal) | keys | {"finding": dismissal.finding.to_json()}])


def remove(connection: Connection, subject: str, id: str) -> bool:
    chosen = (dismissals.c.subject == subject) & (dismissals.c.id == id)
    return bool(connection.execute(delete(dismissals).where(chosen)).rowcount)
