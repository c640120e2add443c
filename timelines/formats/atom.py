"""Atom feeds. An entry keeps its id and `published` when revised, so it never shows as new."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from newstext.cleaning import clean_line
from summarize import Entry
from timelines.formats.documents import dated, grounds_of, html_sources, marked, scope_of
from timelines.formats.escaping import safe_url
from timelines.reading.views import Timeline

NEVER = datetime.fromtimestamp(0, UTC)

_NOT_XML = dict.fromkeys([0xFFFE, 0xFFFF])


@dataclass(frozen=True)
class Item:
    name: str
    entry: Entry
    published: datetime  # when it became news, since readers file an item under this
    updated: datetime
    link: str = ""
    id: str = ""  # if it is not the entry's
    notice: str = ""  # that it was corrected or withdrawn


def of_timeline(timeline: Timeline, link: str = "") -> str:
    def item(entry: Entry) -> Item:
        reported = min(datetime.fromisoformat(source.published) for source in entry.sources)
        page = link and f"{link}/entries/{entry.id}"
        return Item(timeline.name, entry, reported, timeline.updated, page)

    items = [item(entry) for entry in reversed(timeline.entries)]
    title = ". ".join(filter(None, [timeline.name, scope_of(timeline)]))
    key = f"entity:{timeline.slug}"
    return feed(key, title, timeline.updated, items, link, subtitle=grounds_of(timeline))


def feed(
    key: str,
    title: str,
    updated: datetime,
    items: Sequence[Item],
    link: str = "",
    own: str = "",
    *,
    subtitle: str = "",
) -> str:
    """`link` is the address of the page that shows the same, and `own` the feed's."""
    root = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _describe(root, key, title, updated, link)
    _add(SubElement(root, "author"), "name", "entity-timelines")
    if subtitle:
        _add(root, "subtitle", subtitle)
    if own:
        SubElement(root, "link", rel="self", href=own)
    for item in items:
        entry, element = item.entry, SubElement(root, "entry")
        page = item.link or safe_url(entry.sources[0].url)
        title = f"{item.notice}: {entry.text}" if item.notice else entry.text
        _describe(element, f"entry:{item.id or entry.id}", title, item.updated, page)
        _add(element, "published", item.published.isoformat(timespec="seconds"))
        SubElement(element, "category", term=clean_line(item.name).translate(_NOT_XML))
        told = f"{dated(entry)}: {escape(title + marked(entry))}"
        body = f"<p>{told}</p><p>{html_sources(entry)}</p>"
        _add(element, "content", body).set("type", "html")
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'


def _describe(parent: Element, key: str, title: str, updated: datetime, link: str) -> None:
    _add(parent, "id", f"urn:entity-timelines:{key}")
    _add(parent, "title", title)
    _add(parent, "updated", updated.isoformat(timespec="seconds"))
    if link:
        SubElement(parent, "link", rel="alternate", href=link)


def _add(parent: Element, tag: str, text: str) -> Element:
    element = SubElement(parent, tag)
    element.text = clean_line(text).translate(_NOT_XML)
    return element
