"""Picks the few of a subject's clippings that are worth a close reading, whatever their order."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from newstext.weights import cosine
from summarize.adverse.clippings import Clipping
from summarize.adverse.judge import glance
from summarize.english.terms import vector
from summarize.timeline import Source, instant

# So many are always read. More are, up to the most, while a glance finds them suspect.
USUAL, MOST = 20, 60
SUSPECT = 0.3
# A sentence that has only a pronoun for the subject must be at least this suspect.
WORTH_CARRYING = 0.1
MOST_COPIES = 5
# Each further sentence of a month counts less, so that one busy story does not crowd out the rest.
CROWDING = 0.9
REPEATS = 0.7


class Lead(NamedTuple):
    """A sentence that may count against the subject, in its earliest printings."""

    glance: float
    printings: tuple[Clipping, ...]

    @property
    def clipping(self) -> Clipping:
        return self.printings[0]

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(one.source for one in self.printings)


class Pile:
    """Keeps each month's most suspect sentences, so its size does not follow the coverage."""

    def __init__(self) -> None:
        self._months: defaultdict[str, dict[str, Lead]] = defaultdict(dict)

    def copy(self) -> "Pile":
        pile = Pile()
        pile._months.update((month, dict(leads)) for month, leads in self._months.items())
        return pile

    def add(self, clippings: Iterable[Clipping]) -> None:
        for clipping in clippings:
            month = self._months[clipping.source.published[:7]]
            if not (lead := month.get(clipping.quotation)):
                lead = Lead(glance(clipping.masked), ())
            if clipping.is_carried and lead.glance < WORTH_CARRYING:
                continue
            month[clipping.quotation] = _with(lead, [clipping])
            if len(month) > 2 * MOST:
                kept = _ranked(month.values())[:MOST]
                month.clear()
                month.update((one.clipping.quotation, one) for one in kept)

    def shortlist(self) -> tuple[list[Lead], bool]:
        """The leads in the order of publication, and whether suspect sentences were left out."""
        scores: dict[str, float] = {}
        leads: dict[str, Lead] = {}
        for month in self._months.values():
            for place, lead in enumerate(_ranked(month.values())[:MOST]):
                text = lead.clipping.quotation
                scores[text] = max(scores.get(text, 0.0), lead.glance * CROWDING**place)
                leads[text] = _with(leads[text], lead.printings) if text in leads else lead
        ranked = [leads[text] for text in sorted(leads, key=lambda text: (-scores[text], text))]
        chosen: list[Lead] = []
        told: list[dict[str, float]] = []
        for lead in ranked:
            if len(chosen) >= USUAL and lead.glance < SUSPECT:
                continue
            if len(chosen) == MOST:
                return sorted(chosen, key=lambda one: _order(one.clipping)), True
            words = vector(lead.clipping.masked)
            if len(ranked) <= MOST or all(cosine(words, other) < REPEATS for other in told):
                chosen.append(lead)
                told.append(words)
        return sorted(chosen, key=lambda one: _order(one.clipping)), False


def _with(lead: Lead, more: Iterable[Clipping]) -> Lead:
    by_article = {one.article: one for one in (*lead.printings, *more)}
    return Lead(lead.glance, tuple(sorted(by_article.values(), key=_order)[:MOST_COPIES]))


def _ranked(leads: Iterable[Lead]) -> list[Lead]:
    return sorted(leads, key=lambda lead: (-lead.glance, lead.clipping.quotation))


def _order(clipping: Clipping) -> tuple[object, ...]:
    return instant(clipping.source.published), clipping.article, clipping.position, clipping.text
