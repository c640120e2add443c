"""Decides, from the evidence at hand, which events of a fresh day are news."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta

from summarize.events.days import ACCEPTED
from summarize.selection.choice import ENOUGH
from summarize.selection.days import Days
from summarize.selection.edition import WORTH_A_LINE
from summarize.selection.events import Event
from summarize.selection.tracing import as_known, find
from summarize.write.drafts import Draft

# A day competes only with the recent past, so a name followed for years still announces.
WINDOW = timedelta(days=730)
PLACES = 45
# An alert interrupts, so a weaker line than this makes one only for a name with little news.
NEWSWORTHY = 0.2


def should_announce(weight: float, rivals: Sequence[float], strength: float = 1.0) -> bool:
    """Whether a day's fresh reports place it among the top days of the WINDOW before it.

    `strength` is the event's. Ask first without it, and most days need not be written.
    """
    places = ENOUGH if strength < NEWSWORTHY else PLACES
    return weight >= ACCEPTED and sum(rival >= weight for rival in rivals) < places


def news_among(
    events: Iterable[Event], rivals: Sequence[float], told: Sequence[Event]
) -> list[Event]:
    """Those of a day's events that matter, and retell none that was announced.

    Only a day's first announcement may be too weak to earn a line alone. An editor's worth is
    absolute, and needs no rivals.
    """
    news: list[Event] = []
    told_days = {event.day for event in told}
    for event in events:
        is_strong = event.earns_line_alone or (event.rank == 0 and event.day not in told_days)
        matters = is_strong and should_announce(event.weight, rivals, event.draft.strength)
        if event.worth:
            matters = event.worth >= WORTH_A_LINE
        is_new = not any(map(event.retells, told)) and event.stands_apart_from([*told, *news])
        if matters and is_new:
            news.append(event)
    return news


def tellings(days: Days, day: date, announced: Draft) -> Iterator[Event]:
    """An event as it was announced, and as it is told now."""
    yield as_known(day, announced)
    if event := find(days, day, announced):
        yield event
