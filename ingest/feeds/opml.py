"""Lists of feeds in OPML, as feed readers exchange them."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from importlib.resources import files

from ingest.http.replies import MEGABYTE, to_text, too_large
from ingest.listing import as_address, web_link
from ingest.markup import attributes_of, check_xml, one_line
from newstext import Problem

OPML_BYTES = 10 * MEGABYTE
OPML_FEEDS = 20_000


@dataclass(frozen=True)
class ListedFeed:
    url: str
    title: str = ""


def read_opml(body: bytes) -> tuple[list[ListedFeed], list[str]]:
    """The feeds, once each and from folders of any depth, and what was wrong with the rest.

    Real exports are seldom well-formed XML, so only the outlines' attributes are read.
    """
    if len(body) > OPML_BYTES:
        raise too_large(OPML_BYTES)
    text = to_text(body)
    if not text.strip():
        raise Problem("it is empty")
    outline = check_xml(text, ("opml",))
    if outline.root != "opml":
        raise Problem("it is not OPML: it does not begin with an <opml> element")
    feeds: dict[str, ListedFeed] = {}
    faults = ["the file is cut off before its end"] if outline.unclosed else []
    for fields in attributes_of(text[: text.rfind(">") + 1], "outline"):
        title = one_line(fields.get("title") or fields.get("text", ""))
        if url := web_link(as_address(fields.get("xmlurl", ""))):
            feeds.setdefault(url, ListedFeed(url, title))
        elif "xmlurl" in fields or fields.get("type", "").lower() in ("rss", "atom"):
            faults.append(f"{title or 'an outline'} has no http or https address in xmlUrl")
    if len(feeds) > OPML_FEEDS:
        raise Problem(f"it lists more than {OPML_FEEDS:,} feeds")
    if not feeds:
        raise Problem(faults[0] if faults else "it lists no feeds: no outline has an xmlUrl")
    return list(feeds.values()), faults


def starter_list() -> bytes:
    """OPML for a dozen feeds of major English-language outlets."""
    return files("ingest.feeds").joinpath("starter.opml").read_bytes()


def write_opml(feeds: Iterable[ListedFeed]) -> str:
    outlines = "".join(
        f'    <outline type="rss" text="{name}" title="{name}" xmlUrl="{escape(feed.url)}"/>\n'
        for feed in feeds
        for name in [escape(feed.title or feed.url)]
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<opml version="2.0">\n'
        f"  <head><title>Sources</title></head>\n  <body>\n{outlines}  </body>\n</opml>\n"
    )
