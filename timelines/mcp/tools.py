"""What an assistant may call. Each docstring is what it reads about the tool."""

from datetime import date
from typing import Annotated, Any

from pydantic import Field

from ingest.dates.typed_days import parse_day
from newstext.plurals import counted
from timelines.errors import NotFound
from timelines.names import catalog, tracking
from timelines.reading import research
from timelines.reading.basis import grounds_of
from timelines.reading.narrowing import TYPES, View
from timelines.screening.verdicts import screen
from timelines.searching import asking, finding, queries
from timelines.service import Service
from timelines.updates.brief import brief

# A result is read into an assistant's context, so each is kept short.
MOST_RESULTS, MOST_SCREENED, MOST_SOURCES = 100, 50, 3

Reply = dict[str, Any]
Day = Annotated[
    str, Field(description="A day (2024-03-05), a month, a year, or a span back from today (7d).")
]
Limit = Annotated[int, Field(ge=1, le=MOST_RESULTS)]
Offset = Annotated[int, Field(ge=0, le=10**9, description="How many to skip.")]
Tag = Annotated[str, Field(description="Only the names with this tag.")]


class Tools:
    def __init__(self, service: Service) -> None:
        self._service = service

    def names(self, tag: Tag = "", offset: Offset = 0) -> Reply:
        """List the people, organizations and topics that the user follows, 100 at a time."""
        page, total = catalog.page(self._service, "", tag, MOST_RESULTS, offset)
        names = [
            {"name": o.name, "slug": o.slug, "kind": o.entity.kind, "tags": o.tags} for o in page
        ]
        return {"total": total, "names": names}

    def search(
        self,
        query: Annotated[str, Field(description='Words, "a phrase", OR and -word.')],
        name: Annotated[str, Field(description="Only articles on this followed name.")] = "",
        since: Day = "",
        until: Day = "",
        order: finding.Order = "best",
        limit: Limit = 10,
        offset: Offset = 0,
    ) -> Reply:
        """Find the articles and events that have all of some words."""
        first, last = self._period(since, until)
        found = finding.search(
            self._service,
            query,
            name=name,
            since=first,
            until=last,
            order=order,
            limit=limit,
            offset=offset,
        )
        return _shortened(found.to_json())

    def timeline(
        self,
        name: Annotated[str, Field(description="A followed name, or else any name or query.")],
        since: Day = "",
        until: Day = "",
        length: Annotated[Limit, Field(description="How many dates, the most important.")] = 20,
        match: Annotated[str, Field(description="Only events with these words.")] = "",
        together: Annotated[str, Field(description="Only events shared with this name.")] = "",
        type: Annotated[str, Field(description=f"Only events of: {', '.join(TYPES)}.")] = "",
    ) -> Reply:
        """Give the dated events of a person, organization or topic, oldest first.

        A shorter period shows finer events. With the `precision` "reported", an event had happened
        by its `date`, and may be much older.
        """
        view = View(length, *self._period(since, until), match=match, together=together, type=type)
        try:
            tracked = tracking.find(self._service, name)
        except NotFound:
            dossier, unread = queries.look(self._service, name, view), 0  # its note has them
        else:
            dossier = research.look(self._service, tracked, view)
            dossier = research.with_rest_counted(self._service, tracked, dossier)
            unread = grounds_of(self._service, tracked).unread
        rest = f"Not shown: {dossier.more}." if dossier.more else ""
        missed = f"{counted(unread, 'article')} with this name could not be read." * bool(unread)
        note = " ".join(filter(None, [dossier.note, rest, missed]))
        return _shortened(dossier.to_json()) | {"note": note}

    def ask(
        self,
        question: str,
        name: Annotated[str, Field(description="Whom it is about, followed or not.")] = "",
    ) -> Reply:
        """Give the archive's sentences that best answer a plain question, dated and cited.

        They may not answer it, so read them. A question about "now" gets the newest first.
        """
        return asking.ask(self._service, question, name).to_json()

    def screen(
        self, names: Annotated[list[str], Field(min_length=1, max_length=MOST_SCREENED)]
    ) -> Reply:
        """Check people and organizations, followed or not, for adverse news.

        Each gets a verdict and its findings. "no-coverage" means that the archive does not know
        the name, and must never be told as "nothing adverse". "review" needs a person to read it.
        """
        return _shortened(screen(self._service, names).to_json())

    def brief(self, since: Day = "", until: Day = "", tag: Tag = "") -> Reply:
        """Give all that was learned of the followed names in a period, or else in the last week."""
        told = brief(self._service, since, tag or None, until)
        return _shortened(told.without_addresses().to_json())

    def _period(self, since: str, until: str) -> tuple[date | None, date | None]:
        today = self._service.clock().date()
        first = parse_day(since, today) if since else None
        return first, parse_day(until, today, last=True) if until else None


def _shortened(reply: Reply) -> Reply:
    """With only the first few `sources` of each event or finding, which it rests on most."""

    def short(name: str, value: Any) -> Any:
        if isinstance(value, list):
            return value[:MOST_SOURCES] if name == "sources" else [short("", one) for one in value]
        return _shortened(value) if isinstance(value, dict) else value

    return {name: short(name, value) for name, value in reply.items()}
