"""Puts an event on a timeline that the summarizer left out: an article's, or the reader's own."""

from datetime import date

from newstext import Problem
from newstext.cleaning import clean_line
from newstext.urls import host_of, without_credentials
from summarize import Correction, Draft, Source
from summarize.selection.events import UNRANKED, Event
from summarize.selection.tracing import find
from timelines.corrections import correcting
from timelines.errors import NotFound
from timelines.service import Service
from timelines.store.archive import articles
from timelines.store.corrections import decisions, mutes
from timelines.store.names import matches
from timelines.store.names.entities import Tracked
from timelines.store.writing import daybook, standings
from timelines.writing.drafting import Drafter, as_reports, drafting
from timelines.writing.refresh import update_timeline

MAX_LINK_LENGTH = 2000

_OWN_WORDS = "You can add an entry in your own words."


def mark_article(service: Service, tracked: Tracked, article: int, relevant: bool | None) -> str:
    """Overrule the filter or, with None, stop doing so. Returns what became of the timeline.

    A relevant article's event is pinned unless it is shown. An irrelevant one is never quoted.
    """
    with correcting.watched(service, tracked) as effect:
        with service.database.write() as connection:
            if not matches.verdict(connection, article, tracked.id):
                raise NotFound(
                    f"That article does not name {tracked.name}. An alias may be missing."
                )
            decisions.set_label(connection, article, tracked.id, relevant, service.clock())
            if not relevant:
                pins = decisions.made_for(connection, article, tracked.id)
                decisions.remove(connection, pins)
            days = matches.days_of(connection, article, tracked.id)
            daybook.mark_stale(connection, {tracked.id: days})
        update_timeline(service, tracked.slug, days)
        outcome = _show_event(service, tracked, article) if relevant else ""
    return outcome and outcome + effect.note


def _show_event(service: Service, tracked: Tracked, article: int) -> str:
    while True:
        with drafting(service, tracked) as drafter:
            if isinstance(event := _event_of(drafter, article), str):
                return f"It adds no entry: {event}. {_OWN_WORDS}"
            if drafter.decisions.is_hidden(event):
                return f"You have hidden its event, dated {drafter.entry(event).when}."
            entry = drafter.entry(event)
            for one in standings.entries_of(drafter.connection, tracked.id):
                if (told := drafter.event(one.id)) and event.retells(told):
                    return f"Its event is on the timeline, dated {one.when}: “{one.text}”"
        pin = correcting.correction_to(event, "pin", entry.text)
        if correcting.record(service, drafter, pin, article):
            update_timeline(service, tracked.slug, [event.day])
            return f"Its event is now pinned to the timeline, dated {entry.when}: “{entry.text}”"


def _event_of(drafter: Drafter, article: int) -> Event | str:
    """The article's main event, or why it has none."""
    tracked = drafter.tracked
    if mutes.is_silenced(drafter.connection, article, tracked.id):
        return "you have muted its outlet"
    reports = as_reports(daybook.of_article(drafter.connection, tracked.id, article))
    telling = [report for report in reports if report.passages]
    if not telling:
        return f"none of its sentences could be read as a past event of {tracked.name}"
    # Its own news first, then the days that it recalls, the latest first.
    for report in sorted(telling, key=lambda one: (one.leads, one.day), reverse=True):
        for draft in drafter.write(report.period, [report])[:1]:
            alone = Event(report.day, drafter.weight(report.period), draft, UNRANKED)
            return find(drafter, report.day, draft) or alone
    return f"none of its sentences on {tracked.name} would make sense alone"


def add_entry(
    service: Service, tracked: Tracked, day: date | None, text: str, url: str, sentence: str = ""
) -> int:
    """An entry of the reader's own, which stays as a pinned one does. Returns the correction's id.

    A `sentence` must be in the stored article at `url`. Without `text`, it is the entry's text too.
    """
    sentence, url = clean_line(sentence), url.strip()
    if not (clean_line(text) or sentence):
        raise Problem("Write the entry, or paste a sentence of its article.")
    text, day = correcting.wording(clean_line(text) or sentence), correcting.checked_day(day)
    source = _source(service, day, url, sentence)
    key = f"own/{day}/{source.url}/{text}"
    correction = Correction("add", day, Draft(text, (source,), {}), text, own=key)
    number = None
    while number is None:
        with drafting(service, tracked) as drafter:
            for earlier, one in drafter.numbered.items():
                if (one.action, one.own) == ("add", key):
                    if drafter.decisions.is_hidden(Event(day, 0.0, one.draft, key=key)):
                        raise Problem("You have added this entry, and hidden it. Show it again.")
                    return earlier
        number = correcting.record(service, drafter, correction)
    update_timeline(service, tracked.slug, [day])
    return number


def _source(service: Service, day: date, url: str, sentence: str) -> Source:
    with service.database.read() as connection:
        article = articles.id_typed(connection, url)
        stored = articles.by_id(connection, article) if article else None
    if stored:
        one = stored.article
        if sentence not in " ".join(f"{one.title} {one.text}".split()):
            raise Problem("That sentence is not in the article. Copy it exactly, or leave it out.")
        published = one.published.isoformat()
        return Source(one.url, one.outlet, one.title, published, sentence, one.publisher)
    if sentence:
        raise Problem("That article is not stored, so it cannot be quoted. Give only its link.")
    url = without_credentials(url if "://" in url else f"https://{url}")
    is_plain = url.isprintable() and " " not in url and len(url) <= MAX_LINK_LENGTH
    if not (is_plain and "." in host_of(url)):
        raise Problem("Every entry has a source. Give a link such as https://example.org/story.")
    return Source(url, host_of(url), "", day.isoformat(), "")
