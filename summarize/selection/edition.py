"""An editor's checked events, as they are laid over the quoting writer's."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from summarize.events.days import importance, weight_at
from summarize.selection.events import NEIGHBOURING, Event, keyed_apart
from summarize.timeline import Period
from summarize.write.sameness import is_same_event, may_be_same_event

# What the editor was not shown, in a period that it has spoken for, ranks below all that it listed.
UNLISTED, MINOR, WORTH_A_LINE, MAJOR, GREATEST = 1, 2, 3, 4, 5

# So many days after an event a report may still bring it as news, and a page that was rewritten
# may put it in another month.
LATE_REPORT, WRONG_PAGE = 31, 92


def weight_of(worth: int, coverage: float) -> float:
    """Each worth has a fifth of the scale of importance, and `coverage`, a weight, orders it."""
    return weight_at((worth - 1 + min(importance(coverage), 0.95)) / GREATEST)


class Edition:
    """The editor speaks for the `closed` periods, having read the sentences that are `read`.

    Each has the worth of its quoted events: that of a refused line which they stand in for, or
    else UNLISTED.
    """

    def __init__(
        self,
        answers: Iterable[Iterable[Event]] = (),
        closed: Mapping[Period, int] | None = None,
        read: Collection[str] = (),
    ) -> None:
        self.closed = closed or {}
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
        standing_in = left[:1] if self.closed[period] > UNLISTED else []
        unread = (
            one
            for one in left[len(standing_in) :]
            if not any(key in self._read for key in one.basis)
        )
        return [
            *(_rated(event, self.closed[period]) for event in standing_in),
            *(_rated(event, UNLISTED) for event in unread),
        ]


def _rated(quoted: Event, worth: int) -> Event:
    return replace(quoted, weight=weight_of(worth, quoted.weight), worth=worth)


def _tells(edited: Event, quoted: Event) -> bool:
    return edited.key == quoted.key or edited.shares_evidence(quoted) or edited.retells(quoted)


def _each_once(answers: Iterable[Iterable[Event]]) -> list[Event]:
    """Heaviest first. Of two answers that list one event, the one with the surer date is kept."""
    listed = [(event, number) for number, events in enumerate(answers) for event in events]
    listed.sort(key=lambda one: (_vagueness(one[0]), -one[0].weight, one[0].key))
    kept: list[tuple[Event, int]] = []
    having: dict[str, list[int]] = defaultdict(list)
    for event, answer in listed:
        alike = sorted({place for term in _main_terms(event) for place in having[term]})
        for place in alike:
            other, others_answer = kept[place]
            if _is_told_again(other, event, in_one_answer=answer == others_answer):
                kept[place] = _merged(other, event), others_answer
                break
        else:
            others = (kept[place][0] for place in alike if kept[place][1] != answer)
            if event.worth > MINOR and any(_may_recall(event, other) for other in others):
                event = replace(event, weight=weight_of(MINOR, event.weight), worth=MINOR)
            for term in _main_terms(event):
                having[term].append(len(kept))
            kept.append((event, answer))
    return sorted((event for event, _ in kept), key=lambda event: (-event.weight, event.key))


def _vagueness(event: Event) -> tuple[bool, int]:
    return event.draft.is_recalled, ("day", "reported", "month", "year").index(
        event.draft.precision
    )


def _main_terms(event: Event) -> list[str]:
    """A unit vector's lighter terms cannot make two events alike, so they need no comparing."""
    return [term for term, weight in event.draft.terms.items() if weight >= 0.15]


def _is_told_again(kept: Event, later: Event, *, in_one_answer: bool) -> bool:
    """The `later` date is no surer. The less it says, the less the days between the two count."""
    apart, is_vaguer = kept.period.days_from(later.period), _vagueness(later) > _vagueness(kept)
    if in_one_answer and not is_vaguer:  # the editor has told them apart, unless it is too weak to
        return (
            not apart
            and kept.basis == later.basis
            and is_same_event(kept.draft, later.draft, surely=True)
        )
    # Unless they are surely one, a greater event is not given up for a lesser.
    is_doubted = in_one_answer or later.worth > kept.worth
    if _could_cover(later, kept):
        return is_same_event(kept.draft, later.draft, 1, surely=is_doubted)
    if is_vaguer and apart <= (LATE_REPORT if later.period.precision == "day" else WRONG_PAGE):
        surely = is_doubted or apart > NEIGHBOURING
        return is_same_event(kept.draft, later.draft, min(apart, 1), surely=surely)
    return is_same_event(kept.draft, later.draft, apart, surely=True)


def _could_cover(vague: Event, other: Event) -> bool:
    """Whether its date is so vague that it may be the other's."""
    if vague.draft.is_recalled:
        return other.day <= vague.day
    return vague.period.precision != "day" and not vague.period.days_from(other.period)


def _may_recall(event: Event, other: Event) -> bool:
    """Later articles recall an event in other words, so a slight likeness is mostly a repeat."""
    is_shown_too = other.worth >= min(event.worth, MAJOR)
    return (
        is_shown_too
        and _could_cover(event, other)
        and may_be_same_event(event.draft, other.draft, 1)
    )


def _merged(kept: Event, other: Event) -> Event:
    """Only what is surely the same lends it its evidence and its worth."""
    if not is_same_event(kept.draft, other.draft, 1, surely=True):
        return kept
    draft = replace(kept.draft, evidence=other.evidence | kept.evidence)
    weightier = max(kept, other, key=lambda event: event.weight)
    return replace(kept, draft=draft, weight=weightier.weight, worth=weightier.worth)
