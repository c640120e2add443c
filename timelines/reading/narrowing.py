"""Which part of a timeline is asked for: a length, a period, and what its events must have."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, TypedDict, get_args

from newstext import Problem
from newstext.cleaning import clean_line
from newstext.publishers import is_from
from newstext.query import Query
from newstext.urls import host_of
from summarize import Entry, Report, Source
from summarize.timeline import EventType, spelt
from timelines.reading.naming import Naming
from timelines.settings import did_you_mean

TYPES: tuple[str, ...] = get_args(EventType)
MAX_QUERY_LENGTH = 1000


class Narrowing(TypedDict, total=False):
    """The fields of a `View` that the library's functions take as keywords."""

    every: bool
    match: str
    together: str
    type: str
    outlet: str


@dataclass(frozen=True)
class View:
    """With `every`, all sound events, whatever the length. `together` is a second name."""

    length: int | None = None
    since: date | None = None
    until: date | None = None
    every: bool = False
    match: str = ""
    together: str = ""
    type: str = ""
    outlet: str = ""

    @property
    def narrowed_by(self) -> dict[str, Any]:
        return {field: getattr(self, field) for field in ("match", "together", "type", "outlet")}

    @property
    def is_narrowed(self) -> bool:
        return any(self.narrowed_by.values())

    @property
    def period(self) -> str:
        days = ((word, day) for word, day in (("from", self.since), ("to", self.until)) if day)
        return " ".join(f"{word} {spelt(day)}" for word, day in days)

    @property
    def narrowing(self) -> str:
        """In words, such as: with Ann Lee, of the type legal."""
        parts = (
            self.match and f"with the words “{self.match}”",
            self.together and f"shared with {self.together}",
            self.type and f"of the type {self.type}",
            self.outlet and f"reported by {self.outlet}",
        )
        return ", ".join(filter(None, parts))

    def covers(self, day: date) -> bool:
        return (self.since or date.min) <= day <= (self.until or date.max)


def read_query(typed: str) -> Query:
    if len(typed) > MAX_QUERY_LENGTH:
        raise Problem(f"A query may have at most {MAX_QUERY_LENGTH:,} characters.")
    return Query.parse(clean_line(typed))


def read_type(typed: str) -> str:
    wanted = clean_line(typed).lower()
    found = [one for one in TYPES if one.rstrip("s") == wanted.rstrip("s")]
    if wanted and not found:
        hint = did_you_mean(wanted, TYPES) or f" The types are {', '.join(TYPES)}."
        raise Problem(f"There is no type of event '{wanted[:40]}'.{hint}")
    return "".join(found)


def read_outlet(typed: str) -> str:
    """A publisher's name, or a host as articles have it, from the host or any address on it."""
    typed = clean_line(typed).partition(", via ")[0]
    is_name = " " in typed or "." not in typed
    return typed if is_name else host_of(typed) or host_of(f"https://{typed}") or typed


def _is_from(wanted: str, cited: Report | Source) -> bool:
    return is_from(wanted, cited.outlet, cited.publisher)


class Sieve:
    """Tells the events of one name that a view keeps, and the days that cannot have any."""

    def __init__(self, view: View, name: str, second: Naming | None = None) -> None:
        self._view = view
        self._name = name
        self._words = read_query(view.match)
        self._second = second

    @property
    def reads_reports(self) -> bool:
        return bool(self._words.wanted or self._second or self._view.outlet)

    def may_keep(self, reports: Sequence[Report]) -> bool:
        outlet = self._view.outlet
        if outlet and not any(_is_from(outlet, report) for report in reports):
            return False
        texts = [passage.text for report in reports for passage in report.passages]
        return self.finds(texts) and (not self._second or any(map(self._second.may_be_in, texts)))

    def keeps(self, entry: Entry) -> bool:
        """The words may be in its line, or in a sentence behind it."""
        view, told = self._view, [entry.text, *(source.sentence for source in entry.sources)]
        return (
            view.covers(entry.date)
            and view.type in ("", entry.type)
            and (not view.outlet or any(_is_from(view.outlet, s) for s in entry.sources))
            and self.finds(told)
            and not any(term.is_in(text) for term in self._words.unwanted for text in told)
            and (not self._second or self._second.is_in(entry))
        )

    def finds(self, texts: Sequence[str]) -> bool:
        words = self._words
        return (
            any(map(words.has_wanted, texts))
            # "Tesla lawsuit" finds a lawsuit of the company, however the sentence calls it.
            or any(
                words.has_wanted(f"{self._name}. {text}")
                for text in texts
                if not words.has_wanted(self._name)
            )
        )
