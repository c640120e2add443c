"""Any view of a followed name: every event, or those that are narrowed, with their evidence."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from ingest.dates.typed_days import Day, parse_period
from newstext import Problem
from newstext.cleaning import clean_line
from newstext.mentions.sentences import stranger
from summarize import Entry, Limits, Period
from summarize.selection.days import Days
from summarize.timeline import entry_id
from timelines.errors import NotFound
from timelines.names import tracking
from timelines.reading import views
from timelines.reading.all_events import earliest_events, every_event, most_important, write_within
from timelines.reading.basis import grounds_of
from timelines.reading.corroboration import Weighing, weigh
from timelines.reading.dossiers import Dossier, Rest
from timelines.reading.naming import Documents, Naming
from timelines.reading.narrowing import Narrowing, Sieve, View, read_outlet, read_query, read_type
from timelines.service import Service
from timelines.store.names.entities import Tracked
from timelines.writing.drafting import Drafter, drafting

MOST_NAMES = 12
COUNTED_DAYS = 200
# So many days are written only to say how many events the pages after the one asked for have.
WRITTEN_TO_COUNT = 100


def timeline(
    service: Service,
    tracked: Tracked | str,
    length: int | None = None,
    since: Day = None,
    until: Day = None,
    **narrowing: Unpack[Narrowing],
) -> Dossier:
    """The most important events or, with `every`, all.

    The keywords `match`, `together`, `type` and `outlet` narrow them.
    """
    view = View(length, *parse_period(since, until), **narrowing)
    return in_detail(service, tracking.meant(service, tracked), view)


def checked(view: View) -> View:
    views.check_view(view.length, view.since, view.until)
    read_query(view.match)
    return replace(
        view,
        match=clean_line(view.match),
        together=clean_line(view.together),
        type=read_type(view.type),
        outlet=read_outlet(view.outlet),
    )


def look(service: Service, tracked: Tracked, view: View, seconds: float | None = None) -> Dossier:
    """A view's entries. After `seconds` of writing days, the rest are left for the next look."""
    with drafting(service, tracked) as drafter:
        return _look(drafter, view, seconds)


def look_at_first(service: Service, tracked: Tracked, view: View, count: int | None) -> Dossier:
    """Of every event, it may have only a little over the `count` oldest, and `unread` days."""
    with drafting(service, tracked) as drafter:
        return _look(drafter, view, None, count if view.every else None)


def in_detail(
    service: Service, tracked: Tracked, view: View, seconds: float | None = None
) -> Dossier:
    with drafting(service, tracked) as drafter:
        return with_details(service, drafter, _look(drafter, view, seconds))


def _look(drafter: Drafter, view: View, seconds: float | None, count: int | None = None) -> Dossier:
    service, view = drafter.service, checked(view)
    if not (view.every or view.is_narrowed):
        short = views.timeline_of(drafter, view.length, view.since, view.until)
        return Dossier.of(short, view=view, made=service.clock())
    standing = Dossier.of(views.timeline_of(drafter), view=view, made=service.clock())
    sieve = Sieve(view, drafter.tracked.entity.bearer.name, second_name(service, view))
    return sifted(service, drafter, standing, sieve, seconds, count)


def detailed(service: Service, tracked: Tracked, dossier: Dossier) -> Dossier:
    """With the evidence of its entries, its reader's changes and a count of the rest."""
    with drafting(service, tracked) as days:
        return with_details(service, days, dossier)


def with_rest_counted(service: Service, tracked: Tracked, dossier: Dossier) -> Dossier:
    """With a count of the rest, but without the cost of weighing each entry."""
    with drafting(service, tracked) as days:
        return _with_rest(service, days, dossier)


def side_by_side(
    service: Service, names: Sequence[str], view: View, seconds: float | None = None
) -> list[Dossier]:
    """The same view of several followed names."""
    if not 0 < len(names) <= MOST_NAMES:
        raise Problem(f"Choose from 1 to {MOST_NAMES} names.")
    chosen = dict.fromkeys(tracking.find(service, name) for name in names)
    share = seconds and seconds / len(chosen)
    return [in_detail(service, one, view, share) for one in chosen]


def weighing_of(service: Service, tracked: Tracked, entry: Entry) -> Weighing:
    with drafting(service, tracked) as days:
        return weigh(days, entry)


def second_name(service: Service, view: View) -> Naming | None:
    """A followed name counts with its aliases."""
    if not view.together:
        return None
    try:
        entity = tracking.find(service, view.together).entity
    except NotFound:
        entity = tracking.tidied(stranger(view.together))
    return Naming(entity, Documents(service))


def sifted(
    service: Service,
    days: Days,
    short: Dossier,
    sieve: Sieve,
    seconds: float | None = None,
    count: int | None = None,
) -> Dossier:
    """The entries of `short` that its view keeps, and all further events that it keeps."""
    view, corrected = short.view, {event.period for _, event in days.decisions.found if event}
    periods = [
        period
        for period in _periods(days, view)
        if period in corrected
        or days.edition.dated(period)
        or not sieve.reads_reports
        or sieve.may_keep(days.reports(period))
    ]
    first = [entry for entry in short.entries if sieve.keeps(entry)]
    if count and len(set(periods) - days.written()) > WRITTEN_TO_COUNT:
        found, unread = earliest_events(days, periods, first, sieve.keeps, count)
        return replace(short, entries=found, more=Rest(), unread=unread)
    ready = write_within(days, periods, seconds)
    found = every_event(days, ready, first, sieve.keeps)
    shown = found if view.every else most_important(found, _length(service, view))
    unread = len(periods) - len(ready)
    return replace(short, entries=shown, more=Rest(len(found) - len(shown)), unread=unread)


def with_details(service: Service, days: Days, dossier: Dossier) -> Dossier:
    evidence = {entry.id: weigh(days, entry) for entry in dossier.entries}
    dossier = _with_rest(service, days, dossier)
    made = [(one, event) for one, event in days.decisions.found if event]
    pinned = {entry_id(days.slug, event.key) for one, event in made if one.action == "pin"}
    hidden = {e.key for one, e in made if one.action == "hide" and dossier.view.covers(e.day)}
    grounds = grounds_of(service, days.tracked if isinstance(days, Drafter) else None)
    return replace(dossier, evidence=evidence, pinned=pinned, hidden=len(hidden), grounds=grounds)


def _with_rest(service: Service, days: Days, dossier: Dossier) -> Dossier:
    periods = _periods(days, dossier.view)
    more = _rest(days, periods, dossier) if dossier.more is None else dossier.more
    return replace(dossier, more=more, note=_why_short(service, dossier, more, len(periods)))


def _periods(days: Days, view: View) -> list[Period]:
    return [period for period, _ in days.ranked(Limits(since=view.since, until=view.until))]


def _length(service: Service, view: View) -> int:
    return view.length or service.settings.timeline_length


def _rest(days: Days, periods: list[Period], dossier: Dossier) -> Rest:
    """It writes no day and reads few, so that a glance at a timeline stays cheap."""
    shown = dossier.entries
    listed = {entry.period for entry in shown}
    counted = [one for place, one in enumerate(periods) if place < COUNTED_DAYS or one in listed]
    ready = write_within(days, counted, 0)
    known = every_event(days, ready, shown, lambda entry: dossier.view.covers(entry.date))
    return Rest(len(known) - len(shown), len(periods) - len(ready))


def _why_short(service: Service, dossier: Dossier, more: Rest, days: int) -> str:
    view, dates = dossier.view, len({entry.date for entry in dossier.entries})
    if view.every or view.is_narrowed or not 0 < dates < _length(service, view):
        return ""
    asked = f"It has fewer than {_length(service, view):,} dates"
    if more:
        return f"{asked} because the other events seem minor."
    if days <= dates:
        return f"{asked} because the stored articles report on no other day."
    return f"{asked} because the other reports only repeat these, or tell no clear event."
