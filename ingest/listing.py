"""What feeds, sitemaps and searches all give: a list of articles to fetch."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from urllib.parse import urljoin, urlsplit

from ingest.markup import one_line
from newstext import Problem

LINK_LENGTH = 2000


@dataclass(frozen=True)
class Item:
    """A listed article. `url` is empty if it has no web address; `summary` may be HTML.

    `source` is the outlet, if the address is not its own. `guessed` says that `updated` is no sign
    of the day of publication: a sitemap's `lastmod`, or when a search engine saw the page.
    """

    url: str
    title: str = ""
    published: datetime | None = None
    updated: datetime | None = None
    summary: str = ""
    source: str = ""
    guessed: bool = False

    @property
    def time(self) -> datetime | None:
        return self.published or self.updated


@dataclass(frozen=True)
class Listing:
    """A feed or sitemap. The items of an index are other sitemaps.

    `warning` says what was wrong with a document that could still be read in part.
    """

    kind: Literal["feed", "sitemap", "index"]
    items: list[Item]
    title: str = ""
    ttl_seconds: int = 0
    warning: str = ""


def web_link(link: str, *bases: str) -> str:
    """A link made absolute by the first base that can, or "" unless it is http or https."""
    link = one_line(link, LINK_LENGTH + 1)
    for base in (*bases, "") if link else ():
        try:
            joined = link if link.startswith(("http://", "https://")) else urljoin(base, link)
            parts = urlsplit(joined)
            if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
                return joined if len(joined) <= LINK_LENGTH else ""
        except ValueError:
            continue
    return ""


def as_address(typed: str) -> str:
    """Complete an address as people and feed readers write it: `example.org`, `feed://...`."""
    address = typed.strip().removeprefix("feed:").removeprefix("//")
    host, _, port = address.partition("/")[0].partition(":")
    bare = ("." in host or host == "localhost") and " " not in host and (port or "0").isdecimal()
    return f"https://{address}" if bare else address


def typed_link(typed: str) -> str:
    if url := web_link(as_address(typed)):
        return url
    raise Problem(f"{typed[:200]!r} is not an http or https address")
