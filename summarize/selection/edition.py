"""An editor's checked events, as they are laid over the quoting writer's."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from summarize.events.days import importance, weight_at
from summarize.selection.events import Event, keyed_apart
from summarize.timeline import Period
from summarize.write.sameness import is_same_event

# What the editor was not shown, in a period that it has spoken for, ranks below all that it listed.
UNLISTED, MINOR, WORTH_A_LINE, MAJOR, GREATEST = 1, 2, 3, 4, 5

_SURENESS = {"day": 0, "reported": 1, "month": 2, "year": 3}


def weight_of(worth: int, coverage: float) -> float:
    """Each worth has a fifth of the scale of importance, and `coverage`, a weight, orders it."""
    return weight_at((worth - 1 + min(importance(coverage), 0.95)) / GREATEST)


class Edition:
    """The editor speaks for the `closed` periods, having read the sentences that are `read`."""

    def __init__(
        self,
        answers: Iterable[Iterable[Event]] = (),
        closed: Collection[Period] = (),
        read: Collection[str] = (),
    ) -> None:
        self.closed = closed
        self._read = read
        self.events = keyed_apart(_each_once(answers))
        self._dated: dict[Period, list[Event]] = defaultdict(list)
        self._drawn_from: dict[Period, list[Event]] = defaultdict(list)
        for event in self.events:
            self._dated[event.period].append(event)
            for period in set(event.evidence.values()):
                self._drawn_from[period].append(event)

    def dated(self, period: Period) -> Sequence[Event]:
        return self._dated.get(period, ())

    def drawn_from(self, period: Period) -> Sequence[Event]:
        """Those that have evidence in the period, whatever their own date."""
        return self._drawn_from.get(period, ())

    def beneath(self, period: Period, quoted: Sequence[Event]) -> list[Event]:
        """The period's quoted events that the editor has neither told nor passed over."""
        edited = [*self.drawn_from(period), *self.dated(period)]
        left = [one for one in quoted if not any(_tells(other, one) for other in edited)]
        if period not in self.closed:
            return left
        return [
            replace(event, weight=weight_of(UNLISTED, event.weight), worth=UNLISTED)
            for event in left
            if not any(key in self._read for key in event.basis)
        ]


def _tells(edited: Event, quoted: Event) -> bool:
    return edited.key == quoted.key or edited.shares_evidence(quoted) or edited.retells(quoted)


def _each_once(answers: Iterable[Iterable[Event]]) -> list[Event]:
    """Heaviest first. Of two answers that list one event, the surer date and greater worth win."""
    listed = [(event, number) for number, events in enumerate(answers) for event in events]
    listed.sort(key=lambda one: (_SURENESS[one[0].draft.precision], -one[0].weight, one[0].key))
    kept: list[tuple[Event, int]] = []
    having: dict[str, list[int]] = defaultdict(list)
    for event, answer in listed:
        for place in sorted({place for term in _main_terms(event) for place in having[term]}):
            other, others_answer = kept[place]
            if _is_told_again(other, event, in_one_answer=answer == others_answer):
                kept[place] = _merged(other, event), others_answer
                break
        else:
            for term in _main_terms(event):
                having[term].append(len(kept))
            kept.append((event, answer))
    return sorted((event for event, _ in kept), key=lambda event: (-event.weight, event.key))


def _main_terms(event: Event) -> list[str]:
    """A unit vector's lighter terms cannot make two events alike, so they need no comparing."""
    return [term for term, weight in event.draft.terms.items() if weight >= 0.15]


def _is_told_again(first: Event, second: Event, *, in_one_answer: bool) -> bool:
    """The editor has told the events of one answer apart, unless it is too weak to."""
    apart = first.period.days_from(second.period)
    if in_one_answer and (apart or first.basis != second.basis):
        return False
    if second.draft.precision == "reported" and second.day >= first.day:
        apart = min(apart, 1)
    return is_same_event(first.draft, second.draft, apart, surely=True)


def _merged(kept: Event, other: Event) -> Event:
    draft = replace(kept.draft, evidence=other.evidence | kept.evidence)
    weightier = max(kept, other, key=lambda event: event.weight)
    return replace(kept, draft=draft, weight=weightier.weight, worth=weightier.worth)
