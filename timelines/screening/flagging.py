"""Makes an alert of a new finding on a followed name, for the webhooks that ask for those."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta

from sqlalchemy import Connection

from summarize import Entry
from summarize.adverse.findings import Finding
from timelines.screening.verdicts import findings_among
from timelines.service import Service
from timelines.store.alerts import webhooks
from timelines.store.names import entities
from timelines.store.names.entities import Tracked
from timelines.store.screening import sightings
from timelines.store.updates import change_log
from timelines.store.updates.change_log import Change, Notice
from timelines.store.writing import standings
from timelines.stream.messages import change_message

# For so long, only another stage of a matter is taken for further news, since risks are unsure.
SAME_NEWS = timedelta(days=7)


def flag_findings(service: Service, slug: str) -> None:
    """Reads each fresh article once, whether or not it gave the timeline anything."""
    now = service.clock()
    with service.database.read() as connection:
        tracked = entities.by_slug(connection, slug)
        if not (tracked and _is_wanted(connection, tracked)):
            return
        ids = sightings.unalerted(connection, tracked.id, now)
    if not ids:
        return
    found = findings_among(service, tracked, ids)
    with service.database.write() as connection:
        if not entities.hold(connection, [tracked.id]):
            return
        if not (ids := ids & sightings.unalerted(connection, tracked.id, now)):
            return
        sightings.note_alerted(connection, tracked.id, ids, now)
        told = change_log.flagged(connection, slug)
        notices = [Notice("flagged", entry) for entry in _untold(found, told, now)]
        standing = standings.of(connection, tracked.id)
        change_log.append(connection, tracked, standing.version if standing else 0, notices, now)
    if notices:
        service.stream.publish([change_message(slug)])


def _is_wanted(connection: Connection, tracked: Tracked) -> bool:
    """A topic is accused of nothing."""
    return tracked.entity.kind != "topic" and any(
        not (hook.slugs or hook.tags)
        or tracked.slug in hook.slugs
        or {*tracked.tags} & {*hook.tags}
        for hook in webhooks.load(connection)
        if "flagged" in hook.types and not hook.disabled
    )


def _untold(found: Iterable[Finding], told: Sequence[Change], now: datetime) -> Iterator[Entry]:
    """An article's gravest finding speaks for it. An old matter is not told again as background."""
    heard = [(one.entry, one.at) for one in told if one.entry]
    spoken_for: set[tuple[str, str]] = set()
    for one in sorted(found, key=lambda one: one.gravity, reverse=True):
        opening = f"{one.label.capitalize()}: "
        is_recent = one.precision == "day" and now.date() - one.date <= SAME_NEWS
        is_told = any(
            entry.id == one.id
            or (now - at <= SAME_NEWS and not _goes_beyond(one, entry))
            or (entry.text.startswith(opening) and not is_recent)
            for entry, at in heard
        )
        articles = {(source.url, source.title) for source in one.sources}
        if not (is_told or articles <= spoken_for):
            parts = one.id, one.date, opening + one.text, one.chance, one.sources
            heard.append((Entry(*parts, precision=one.precision, wording=one.wording), now))
            yield heard[-1][0]
        spoken_for |= articles


def _goes_beyond(finding: Finding, told: Entry) -> bool:
    label, _, _ = told.text.partition(":")
    return finding.standing != "alleged" and not label.endswith(finding.stage)
