"""Decides, from the evidence at hand, whether a fresh day is news."""

from collections.abc import Sequence
from datetime import date, timedelta

from newstext.weights import cosine
from summarize.english.terms import vector
from summarize.events.days import ACCEPTED
from summarize.selection.choice import ENOUGH, FEEBLE
from summarize.selection.corrections import correct
from summarize.selection.events import Event, make_entry
from summarize.timeline import Correction, Entry
from summarize.write.drafts import Draft
from summarize.write.sameness import SAME_WORDS

# A day competes only with the recent past, so a name followed for years still announces.
WINDOW = timedelta(days=730)
PLACES = 45


def should_announce(weight: float, rivals: Sequence[float], strength: float = 1.0) -> bool:
    """Whether a day's fresh reports place it among the top days of the WINDOW before it.

    `strength` is its best draft's. Ask first without it, and most days need not be written.
    """
    places = ENOUGH if strength < FEEBLE else PLACES
    return weight >= ACCEPTED and sum(rival >= weight for rival in rivals) < places


def announced_entry(
    slug: str,
    day: date,
    weight: float,
    drafts: Sequence[Draft],
    recent: Sequence[Entry],
    corrections: Sequence[Correction] = (),
) -> Entry | None:
    """The day's main event, unless it is hidden, reads badly or repeats a `recent` entry."""
    kept, others, _ = correct(drafts, [fix for fix in corrections if fix.day == day], slots=1)
    if kept:
        return make_entry(slug, Event(day, weight, kept[0]))
    if not others or not others[0].strength:
        return None
    if any(cosine(others[0].terms, vector(entry.text)) >= SAME_WORDS for entry in recent):
        return None
    return make_entry(slug, Event(day, weight, others[0]))
