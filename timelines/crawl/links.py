"""Turns the items of a listing into links to read, and notices which have changed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from ingest.listing import Item
from ingest.pages.live_blogs import post_address
from ingest.pages.text import summary_text
from ingest.pages.walls import is_related
from newstext.article import short_hash
from newstext.urls import address_key, canonical_url, host_of
from timelines.store.crawl.links import Link
from timelines.store.crawl.sources import PolledSource

# Some feeds rewrite every item at each poll, with a count of comments or an advertisement.
REVISIONS = 10
# An item's date moves this far when its address is given to the next day's story,
_NEXT_DAY = timedelta(hours=20)
# and further than this when no correction can explain it.
_MUCH_LATER = timedelta(days=3)


def key_of(url: str) -> str:
    return short_hash(address_key(url))


def identify(items: Sequence[Item], source: PolledSource) -> dict[str, tuple[Item, bool]]:
    """Each item under its key, and whether it has a page of its own. GUIDs are never trusted."""
    by_address: dict[str, list[Item]] = defaultdict(list)
    found = {}
    for item in items:
        if item.url:
            by_address[key_of(item.url)].append(item)
        elif item.title or item.summary:
            outlet = item.source or host_of(source.url)
            key = short_hash(outlet, item.title, item.summary)
            found[key] = replace(item, source=outlet), False
    for key, group in by_address.items():
        if _are_separate_posts(group):
            posts = (replace(item, url=post_address(item.url, item.summary)) for item in group)
            found |= {key_of(post.url): (post, False) for post in posts}
        else:
            found[key] = group[0], True
    return found


def _are_separate_posts(group: list[Item]) -> bool:
    """Whether items with one address are posts on one page, as on a live blog."""
    texts = {item.summary for item in group} - {""}
    if len(texts) < 2:
        return False
    parts = [urlsplit(item.url) for item in group]
    return len(texts) > 2 or len({part.fragment for part in parts}) > 1 or not parts[0].path[1:]


def links_to_read(
    items: dict[str, tuple[Item, bool]], known: dict[str, Link], source: PolledSource, now: float
) -> list[Link]:
    """The links that are new, and those that this source now describes differently."""
    # A time that all items share is when the feed was built, and says nothing of a change.
    timed = (
        len(items) < 3 or len({item.updated or item.published for item, _ in items.values()}) > 1
    )
    links = []
    for key, (item, has_page) in items.items():
        changed = _written(item.updated or item.published) if timed else ""
        stamp = short_hash(item.title, item.summary)[:16] + (changed and short_hash(changed)[:8])
        link = known.get(key)
        if link is None:
            host = urlsplit(canonical_url(item.url)).netloc.rpartition("@")[2] if has_page else ""
            link = Link(key, source.id, host, item.url, listed=now, outlet=item.source)
            link = replace(link, estimated=item.guessed)
        elif link.source_id == source.id and _is_another_story(item, link):
            edition = _written(item.published)
            link = replace(link, url=item.url, listed=now, revisions=0)
            link = replace(link, published=edition, edition=edition)
        elif link.source_id != source.id or link.revisions >= REVISIONS or _same(link.stamp, stamp):
            continue
        else:
            link = replace(link, revisions=link.revisions + 1)
        links.append(
            replace(
                link,
                title=item.title,
                summary=summary_text(item.summary) if item.summary else "",
                published=link.published or _written(item.published),
                updated=link.updated or _written(item.updated),
                stamp=stamp,
                due=0.0,
            )
        )
    return links


def _is_another_story(item: Item, link: Link) -> bool:
    """Whether an address now carries a later story, under another headline."""
    earlier = link.edition or link.dated
    if not (item.published and link.host and earlier and link.title) or item.title == link.title:
        return False
    later_by = item.published - datetime.fromisoformat(earlier)
    return later_by > (_MUCH_LATER if is_related(item.title, link.title) else _NEXT_DAY)


def _same(stamp: str, other: str) -> bool:
    """Times are compared only if both stamps have one. A forgotten, empty stamp equals any."""
    return stamp.startswith(other) or other.startswith(stamp)


def _written(time: datetime | None) -> str:
    return time.isoformat() if time else ""
