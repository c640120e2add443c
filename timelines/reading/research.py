"""Any view of a followed name: every event, or those that are narrowed, with their evidence."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Unpack

from newstext import Entity, Problem
from newstext.cleaning import clean_line
from summarize import Entry
from summarize.timeline import entry_id
from timelines.errors import NotFound
from timelines.names import tracking
from timelines.reading import views
from timelines.reading.all_events import every_event, most_important, write_within
from timelines.reading.corroboration import Weighing, weigh
from timelines.reading.days import Days, stored_days
from timelines.reading.dossiers import Dossier, Rest
from timelines.reading.narrowing import Narrowing, Sieve, View, read_outlet, read_query, read_type
from timelines.service import Service
from timelines.store.names.entities import Tracked

MOST_NAMES = 12
COUNTED_DAYS = 200


def timeline(
    service: Service,
    tracked: Tracked,
    length: int | None = None,
    since: date | None = None,
    until: date | None = None,
    **narrowing: Unpack[Narrowing],
) -> Dossier:
    """The most important events or, with `every`, all.

    The keywords `match`, `together`, `type` and `outlet` narrow them.
    """
    view = View(length, since, until, **narrowing)
    return detailed(service, tracked, look(service, tracked, view))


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
    view = checked(view)
    if not (view.every or view.is_narrowed):
        short = views.timeline(service, tracked, view.length, view.since, view.until)
        return Dossier.of(short, view=view, made=service.clock())
    standing = Dossier.of(views.timeline(service, tracked), view=view, made=service.clock())
    sieve = Sieve(view, tracked.name, followed_as(service, view.together))
    with stored_days(service, tracked) as days:
        return sifted(service, days, standing, sieve, seconds)


def detailed(service: Service, tracked: Tracked, dossier: Dossier) -> Dossier:
    """With the evidence of its entries, its reader's changes and a count of the rest."""
    with stored_days(service, tracked) as days:
        return with_details(service, days, dossier)


def with_rest_counted(service: Service, tracked: Tracked, dossier: Dossier) -> Dossier:
    """With a count of the rest, but without the cost of weighing each entry."""
    with stored_days(service, tracked) as days:
        return _with_rest(service, days, dossier)


def side_by_side(
    service: Service, names: Sequence[str], view: View, seconds: float | None = None
) -> list[Dossier]:
    """The same view of several followed names."""
    if not 0 < len(names) <= MOST_NAMES:
        raise Problem(f"Choose from 1 to {MOST_NAMES} names.")
    chosen = dict.fromkeys(tracking.find(service, name) for name in names)
    share = seconds and seconds / len(chosen)
    return [detailed(service, one, look(service, one, view, share)) for one in chosen]


def weighing_of(service: Service, tracked: Tracked, entry: Entry) -> Weighing:
    with stored_days(service, tracked) as days:
        return weigh(days, entry)


def followed_as(service: Service, name: str) -> Entity | None:
    try:
        return tracking.find(service, name).entity if name else None
    except NotFound:
        return None


def sifted(
    service: Service, days: Days, short: Dossier, sieve: Sieve, seconds: float | None = None
) -> Dossier:
    """The entries of `short` that its view keeps, and all further events that it keeps."""
    view, corrected = short.view, {correction.day for correction, _ in days.decisions.found}
    weights = {
        day: weight
        for day, weight in days.weights(view.since, view.until).items()
        if day in corrected or not sieve.reads_reports or sieve.may_keep(days.reports(day))
    }
    ready = write_within(days, weights, seconds)
    first = [entry for entry in short.entries if sieve.keeps(entry)]
    found = every_event(days, {d: w for d, w in weights.items() if d in ready}, first, sieve.keeps)
    shown = found if view.every else most_important(found, _length(service, view))
    unread = len(weights) - len(ready)
    return replace(short, entries=shown, more=Rest(len(found) - len(shown)), unread=unread)


def with_details(service: Service, days: Days, dossier: Dossier) -> Dossier:
    evidence = {entry.id: weigh(days, entry) for entry in dossier.entries}
    dossier = _with_rest(service, days, dossier)
    made = [(one, event) for one, event in days.decisions.found if event]
    pinned = {entry_id(days.slug, event.key) for one, event in made if one.action == "pin"}
    hidden = {e.key for one, e in made if one.action == "hide" and dossier.view.covers(e.day)}
    return replace(dossier, evidence=evidence, pinned=pinned, hidden=len(hidden))


def _with_rest(service: Service, days: Days, dossier: Dossier) -> Dossier:
    weights = days.weights(dossier.view.since, dossier.view.until)
    more = _rest(days, weights, dossier) if dossier.more is None else dossier.more
    return replace(dossier, more=more, note=_why_short(service, dossier, more, len(weights)))


def _length(service: Service, view: View) -> int:
    return view.length or service.settings.timeline_length


def _rest(days: Days, weights: dict[date, float], dossier: Dossier) -> Rest:
    """It writes no day and reads few, so that a glance at a timeline stays cheap."""
    ready = write_within(days, list(weights)[:COUNTED_DAYS], 0)
    ready |= weights.keys() & {entry.date for entry in dossier.entries} & days.written()
    known_days, shown = {day: w for day, w in weights.items() if day in ready}, dossier.entries
    known = every_event(days, known_days, shown, lambda entry: dossier.view.covers(entry.date))
    return Rest(len(known) - len(shown), len(weights) - len(ready))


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
