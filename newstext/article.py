"""A news article, and what identifies it."""

import hashlib
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property

from newstext.publishers import credit, credited_agency
from newstext.urls import address_key, host_of, without_credentials

# Ends an address that is an aggregator's, so that the outlet is the article's `source`.
RELAYED = "#relayed"


@dataclass(frozen=True)
class Article:
    """One version of an article.

    `published` carries the publisher's own UTC offset, so that "Tuesday" is counted from the
    publisher's day. `estimated` says that no date was given, and that a guess such as the first
    sighting stands in. `edition` tells apart the stories at one address: it is empty for the first,
    and None until that is settled. `imported` is the number of its import, and its row there.
    """

    text: str
    published: datetime
    url: str = ""
    title: str = ""
    source: str = ""
    seen: datetime | None = None
    estimated: bool = False
    edition: str | None = field(default=None, compare=False)
    imported: tuple[int, int] | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "url", without_credentials(self.url))

    @property
    def day(self) -> date:
        return self.published.date()

    @cached_property
    def key(self) -> str:
        """What all versions share: the canonical address, else a hash of the date and text."""
        if not self.url:
            return short_hash(self.day.isoformat(), self.text)
        return address_key(self.url) + (f" {self.edition}" if self.edition else "")

    @cached_property
    def digest(self) -> str:
        """What tells one version from another."""
        stated = "" if self.estimated else self.published.isoformat()
        return short_hash(stated, self.url, self.title, self.source, self.text)

    @cached_property
    def outlet(self) -> str:
        return ("" if self.url.endswith(RELAYED) else host_of(self.url)) or self.source

    @cached_property
    def publisher(self) -> str:
        """The agency in its dateline, else the publication that was stated, else its outlet."""
        return credited_agency(self.text) or self.source or self.outlet

    @property
    def publishers(self) -> set[str]:
        """Each name by which it can be muted."""
        return {self.publisher, self.source, self.outlet}

    @property
    def credit(self) -> str:
        return credit(self.publisher, self.outlet)


def short_hash(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:32]
